#include "bench/bench.h"
#include "support/fixtures.h"

namespace indt::test {

void addBenchmark(const std::string& name, const std::function<void(benchmark::State&)>& body, int times) {
    auto* added = benchmark::RegisterBenchmark(name.c_str(), [body](benchmark::State& state) {
        try {
            body(state);
        } catch (const Error& error) { // such as a missing data set
            state.SkipWithError(error.what());
        }
    });
    added->UseRealTime()->Unit(benchmark::kMillisecond);
    if (times > 0)
        added->Iterations(times);
}

} // namespace indt::test

int main(int argc, char** argv) {
    using namespace indt::test;
    return runWithoutDisplay(argc, argv, [](int count, char** arguments) {
        benchmark::Initialize(&count, arguments);
        addEngineBenchmarks();
        addScaleBenchmarks();
        addLargeForestBenchmarks();
        addMetaBenchmarks();
        addWindowBenchmarks();
        benchmark::RunSpecifiedBenchmarks();
        return 0;
    });
}
