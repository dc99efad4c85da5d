#include "base/memory.h"

#include "base/error.h"
#include "base/text.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace indt {
namespace {

double memoryLimit() {
    double limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    if (rlimit process{}; getrlimit(RLIMIT_AS, &process) == 0)
        limit = std::min(limit, static_cast<double>(process.rlim_cur));
    if (double container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container)
        limit = std::min(limit, container);
    return limit;
}

} // namespace

void requireMemory(double bytes, std::string_view job, const Message& remedy) {
    static const double limit = memoryLimit();
    if (bytes > limit)
        throw Error(std::string(job) + " needs about " + fixedText(bytes / 1e9, 1) + " GB of memory, and there is " +
                    fixedText(limit / 1e9, 1) + " GB. " + remedy);
}

} // namespace indt
