#include "bench/bench.h"
#include "support/fixtures.h"

#include "formats/run_file.h"

#include <QFile>

namespace indt::test {
namespace {

void countFit(benchmark::State& state, const Run& run) {
    const auto nodes = static_cast<double>(nodeCount(run.forest->trees));
    state.counters["exact"] = static_cast<double>(exactnessOf(run.forest->trees, run.reconstruction->trees).trees);
    state.counters["nodes"] = nodes;
    state.counters["numbers/node"] = static_cast<double>(run.fit->model->parameters()) / nodes;
    if (run.fit->model->meta)
        state.counters["trained on"] = static_cast<double>(run.fit->pagesTrainedOn);
    state.counters["peak MB"] = peakMegabytes();
}

/// From the file to the decoded trees.
void addFit(const std::string& name, const std::function<std::shared_ptr<const Dataset>()>& read, ForestOptions forest,
            Method method) {
    forest.split = SplitRule::Random;
    addBenchmark(
        "large, " + name,
        [=](benchmark::State& state) {
            forgetPeakMemory();
            Run run;
            for ([[maybe_unused]] auto round : state)
                run = fitted(read(), forest, {method});
            countFit(state, run);
        },
        1);
}

void timeReopening(benchmark::State& state) {
    const std::string path = housingRunFile();
    forgetPeakMemory();
    Run run;
    for ([[maybe_unused]] auto round : state)
        run = openRun(path);
    countFit(state, run);
}

/// One thread fits one tree of about 100,000 nodes, and in turn as many nodes in trees of about 450.
void timeNodes(benchmark::State& state) {
    const auto data = dataFrom(mixedCsv(Task::Regression, 125'000));
    const std::array runs{trainForest(data, {.trees = 220, .depth = 0, .sampleFraction = 0.00228}),
                          trainForest(data, {.trees = 1, .depth = 0})};
    std::array<double, 2> cost{};
    for ([[maybe_unused]] auto round : state)
        for (std::size_t size = 0; size < runs.size(); ++size) {
            const Forest& trees = runs[size].forest->trees;
            const Run run = fitRun(runs[size], {}, 1);
            if (!sameForest(run.reconstruction->trees, trees))
                throw Error("A tree is not exact.");
            const auto nodes = static_cast<double>(nodeCount(trees));
            cost[size] += 1e6 * run.fit->seconds / nodes / static_cast<double>(state.max_iterations);
            state.counters[size == 0 ? "small, nodes" : "large, nodes"] = nodes / static_cast<double>(trees.size());
        }
    state.counters["small, µs/node"] = cost[0];
    state.counters["large, µs/node"] = cost[1];
    state.counters["ratio"] = cost[1] / cost[0];
}

} // namespace

std::shared_ptr<const Dataset> housing() {
    return dataIn(publicFile("data/wild/california_housing.csv"), {"median_house_value"});
}

std::string housingRunFile() {
    std::string path = scratchFile("housing.indt");
    if (!QFile::exists(path.c_str()))
        saveRun(fitted(housing(), {.trees = 100, .depth = 0}), path);
    return path;
}

void addLargeForestBenchmarks() {
    const auto letter = [] { return dataIn(publicFile("data/wild/letter-recognition.data"), {"1"}); };
    const auto pima = [] { return paperSet("pima"); };
    const auto wine = [] { return paperSet("wine"); };
    addFit("100 unlimited housing trees", housing, {.trees = 100, .depth = 0}, Method::Single);
    addBenchmark("large, reopening that run", timeReopening, 1);
    addBenchmark("large, the cost of a node", timeNodes, 5);
    addFit("meta, 300 letter trees", letter, {.trees = 300}, Method::Meta);
    addFit("meta, 100 pima trees of depth 8", pima, {.trees = 100, .depth = 8}, Method::Meta);
    addFit("shared, 1000 wine trees", wine, {.trees = 1'000}, Method::Shared);
    addFit("shared, 100 unlimited pima trees", pima, {.trees = 100, .depth = 0}, Method::Shared);
}

} // namespace indt::test
