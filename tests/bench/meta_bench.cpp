#include "bench/bench.h"
#include "support/fixtures.h"

#include "workflow/adapting.h"

namespace indt::test {
namespace {

struct DeepForest {
    std::function<std::shared_ptr<const Dataset>()> read;
    ForestOptions forest;
    int extraTrees = 0;
    int unseenTrees = 10;
};

double percentOf(std::size_t part, std::size_t whole) {
    return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

/// A seed for each round. Both methods fit the same forest, and each counter is a mean over the seeds.
void timeBesideSingle(benchmark::State& state, const DeepForest& row) {
    const auto data = row.read();
    ForestOptions options = row.forest;
    options.split = SplitRule::Random;
    const auto count = [&](const char* name, double value) {
        state.counters[name].value += value / static_cast<double>(state.max_iterations);
    };
    for ([[maybe_unused]] auto round : state) {
        const Run grown = trainForest(data, options);
        const Run single = fitRun(grown, {});
        const Run meta = fitRun(grown, {.method = Method::Meta, .extraTrees = row.extraTrees});
        if (!sameForest(meta.reconstruction->trees, grown.forest->trees))
            throw Error("A tree is not exact.");
        const Adaptation found = adaptToNewTrees(meta, {.trees = row.unseenTrees, .seed = options.seed++});
        count("by the steps, %", percentOf(meta.fit->beforeSolve.nodes, nodeCount(grown.forest->trees)));
        count("trained on, %", percentOf(meta.fit->pagesTrainedOn, meta.fit->model->pages()));
        count("unseen, %", percentOf(found.meta.beforeSolve.nodes, nodeCount(found.trees)));
        count("untrained, %", percentOf(found.untrained.value().beforeSolve.nodes, nodeCount(found.trees)));
        count("scratch, %", percentOf(found.scratch.beforeSolve.nodes, nodeCount(found.trees)));
        count("epochs", meta.fit->epochs);
        count("meta, s", meta.fit->seconds);
        count("single, s", single.fit->seconds);
    }
    state.counters["ratio"] = state.counters["meta, s"] / state.counters["single, s"];
}

void add(const std::string& name, const DeepForest& row) {
    addBenchmark(
        "meta-model, " + name, [row](benchmark::State& state) { timeBesideSingle(state, row); }, 3);
}

} // namespace

void addMetaBenchmarks() {
    const auto pima = [] { return paperSet("pima"); };
    const auto wine = [] { return paperSet("wine"); };
    for (const std::string set : {"bank", "breast", "cars", "glass", "pima", "wine"})
        add("10 " + set + " trees of depth 5", {.read = [set] { return paperSet(set); }, .unseenTrees = 50});
    add("30 housing trees of depth 7", {housing, {.trees = 30, .depth = 7}});
    add("10 unlimited wine trees", {wine, {.depth = 0}});
    add("10 unlimited housing trees", {housing, {.depth = 0}});
    add("10 pima trees of depth 8, and 400 extra", {pima, {.depth = 8}, 400, 50});
    add("10 unlimited wine trees, and 100 extra", {wine, {.depth = 0}, 100});
}

} // namespace indt::test
