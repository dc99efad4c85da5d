#include "bench/bench.h"
#include "support/fixtures.h"

#include <QFile>

#include <thread>

namespace indt::test {
namespace {

std::string generatedFile(std::size_t rows) {
    const std::string name = std::to_string(rows) + ".csv";
    return QFile::exists(scratchFile(name).c_str()) ? scratchFile(name) : writeScratch(name, numericCsv(rows, 20));
}

void timeReading(benchmark::State& state, std::size_t rows) {
    const std::string path = generatedFile(rows);
    forgetPeakMemory();
    for ([[maybe_unused]] auto round : state)
        readTable(path, {});
    state.SetBytesProcessed(state.iterations() * QFile(path.c_str()).size());
    state.counters["peak MB"] = peakMegabytes();
    state.counters["table MB"] = static_cast<double>(rows * 21 * sizeof(double)) / 1e6;
}

void timeWholeJob(benchmark::State& state, std::size_t rows, const ForestOptions& forest) {
    const std::string path = generatedFile(rows);
    forgetPeakMemory();
    Run run;
    for ([[maybe_unused]] auto round : state)
        run = fitted(dataIn(path), forest);
    state.counters["exact"] = static_cast<double>(evaluate(run).exact.trees);
    state.counters["nodes"] = static_cast<double>(nodeCount(run.forest->trees));
    state.counters["peak MB"] = peakMegabytes();
}

/// Stops the job at several moments, and reports the slowest answer.
void timeStopping(benchmark::State& state, const std::function<void(const JobControl&)>& job) {
    double slowest = 0;
    double wait = 0.004; // from 11 ms, since the shortest jobs take little longer, to 4 s
    for ([[maybe_unused]] auto round : state) {
        std::jthread worker([&](const std::stop_token& stop) {
            try {
                job({stop});
            } catch (const Stopped&) { // as asked
            }
        });
        std::this_thread::sleep_for(std::chrono::duration<double>(wait *= 2.7));
        const Stopwatch watch;
        worker.request_stop();
        worker.join();
        slowest = std::max(slowest, watch.seconds());
    }
    state.counters["slowest stop, ms"] = 1000 * slowest;
}

void addStopBenchmarks() {
    constexpr int moments = 7;
    addBenchmark(
        "stop, reading",
        [](benchmark::State& state) {
            timeStopping(
                state, [path = generatedFile(1'000'000)](const JobControl& control) { readTable(path, {}, control); });
        },
        moments);
    addBenchmark(
        "stop, growing",
        [](benchmark::State& state) {
            timeStopping(state, [data = dataIn(generatedFile(1'000'000))](const JobControl& control) {
                trainForest(data, {.depth = 0, .pca = true}, 0, control);
            });
        },
        moments);
    for (const auto& [name, method] :
         {std::pair{"single", Method::Single}, {"meta", Method::Meta}, {"shared", Method::Shared}})
        for (const auto& [size, forest] : {std::pair{"usual", ForestOptions{.trees = 100}},
                                           {"deep", {.depth = 0}},
                                           {"many", {.trees = 1'000}},
                                           {"many deep", {.trees = 500, .depth = 0}}})
            for (const bool keep : {false, true})
                addBenchmark(
                    std::string("stop, fitting ") + size + " trees, " + name + (keep ? ", and decoding" : ""),
                    [chosen = method, options = forest, keep](benchmark::State& state) {
                        timeStopping(
                            state, [&, run = trainForest(paperSet("wine"), options)](const JobControl& control) {
                                fitRun(run, {chosen}, 0, control, {.abandon = keep ? std::stop_token() : control.stop});
                            });
                    },
                    moments);
}

} // namespace

void addScaleBenchmarks() {
    for (const std::size_t rows : {100'000, 1'000'000}) {
        addBenchmark(
            "reading, rows: " + std::to_string(rows), [=](auto& state) { timeReading(state, rows); }, 1);
        addBenchmark(
            "file to exact trees, rows: " + std::to_string(rows),
            [=](auto& state) { timeWholeJob(state, rows, {.depth = 8}); }, 1);
    }
    for (const int trees : {1'000, 10'000})
        addBenchmark(
            "file to exact trees, trees: " + std::to_string(trees),
            [=](auto& state) { timeWholeJob(state, 1'000, {.trees = trees}); }, 1);
    for (const std::size_t rows : {2'000, 20'000})
        addBenchmark(
            "file to exact unlimited trees, rows: " + std::to_string(rows),
            [=](auto& state) { timeWholeJob(state, rows, {.depth = 0}); }, 1);
    for (const std::size_t rows : {2'000, 20'000})
        addBenchmark(
            "100 epochs at width 32, unlimited trees, rows: " + std::to_string(rows), [=](benchmark::State& state) {
                const Run run = trainForest(dataIn(generatedFile(rows)), {.depth = 0});
                for ([[maybe_unused]] auto round : state)
                    fitNetworks({run.forest->trees, run.forest->schema, {.recipe = Recipe::Paper, .epochs = 100}});
                state.counters["nodes"] = static_cast<double>(nodeCount(run.forest->trees));
            });
    addStopBenchmarks();
}

} // namespace indt::test
