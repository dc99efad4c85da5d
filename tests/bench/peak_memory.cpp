#include "bench/bench.h"

#include <fstream>
#include <malloc.h>

namespace indt::test {

void forgetPeakMemory() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
}

double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:")
            status >> kilobytes;
    return kilobytes * 1024 / 1e6;
}

} // namespace indt::test
