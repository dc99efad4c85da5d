#include "bench/bench.h"
#include "support/fixtures.h"

#include "induction/proposals.h"
#include "siren/kernels.h"
#include "workflow/search_basis.h"

namespace indt::test {
namespace {

/// The multiplications and additions of one epoch's matrix products: forwards, by weights, and by inputs.
double flopsPerEpoch(const Run& run) {
    double flops = 0;
    for (const Tree& tree : run.forest->trees)
        for (const Head head : heads) {
            const siren::Shape shape = run.fit->model->trees[0]->front()[head].shape;
            const std::size_t nodes =
                head == FeatureHead ? tree.size() : tree.leaves() - (head == ThresholdHead ? 1 : 0);
            flops += static_cast<double>(nodes * shape.width * (4 * shape.inputs + 6 * (shape.width + shape.outputs)));
        }
    return flops;
}

#ifdef __x86_64__
/// Independent multiply-adds in registers: the most that a core can do.
[[gnu::target("avx512f")]] void timePeak(benchmark::State& state) {
    using Vector = float __attribute__((vector_size(64)));
    constexpr int steps = 1'000'000;
    Vector sums[12] = {};
    const Vector factor = Vector{} + 0.5F;
    for ([[maybe_unused]] auto round : state)
        for (int step = 0; step < steps; ++step) {
#pragma GCC unroll 12
            for (Vector& sum : sums)
                asm volatile("vfmadd231ps %1, %1, %0" : "+v"(sum) : "v"(factor));
        }
    state.counters["FLOP"] = {2.0 * steps * sizeof(sums) / sizeof(float),
                              benchmark::Counter::kIsIterationInvariantRate};
}

#endif

void timeEpochs(benchmark::State& state, const std::string& target, Method method, int threads) {
    constexpr int epochs = 2'000;
    Run run = trainForest(paperSet("pima"), {});
    siren::useSimdTarget(target);
    for ([[maybe_unused]] auto round : state)
        run = fitRun(run, {method, Recipe::Paper, epochs}, threads);
    siren::useSimdTarget({});
    using benchmark::Counter;
    state.counters["s/epoch"] = Counter(epochs, Counter::kIsIterationInvariantRate | Counter::kInvert);
    if (method == Method::Single)
        state.counters["FLOP"] = Counter(epochs * flopsPerEpoch(run), Counter::kIsIterationInvariantRate);
}

void timeExactFit(benchmark::State& state, const char* set, const ForestOptions& forest,
                  const std::string& target = {}) {
    Run run = trainForest(paperSet(set), forest);
    siren::useSimdTarget(target);
    for ([[maybe_unused]] auto round : state)
        run = fitRun(run, {});
    siren::useSimdTarget({});
    state.counters["exact"] = static_cast<double>(evaluate(run).exact.trees);
    state.counters["nodes"] = static_cast<double>(nodeCount(run.forest->trees));
}

void timeLetterForest(benchmark::State& state) {
    const auto data = dataIn(publicFile("data/wild/letter-recognition.data"), {"1"});
    Run run;
    for ([[maybe_unused]] auto round : state)
        run = trainForest(data, {.trees = 100, .depth = 0, .split = SplitRule::Random});
    state.counters["accuracy"] = evaluate(run).original.forest;
}

/// New random-forest trees of depth 5, on one thread. They need more polishing than the other proposals.
void timePolishing(benchmark::State& state, const std::string& name) {
    const TrainedForest data =
        prepareData(dataIn(publicFile("data/small-trees/" + name + ".train.csv")), {.testFraction = 0});
    const PreparedProblem prepared(problemOf(data, {}), {}, 0, {});
    Polisher polisher(prepared.set, {5, 32});
    Random random(0);
    for ([[maybe_unused]] auto round : state)
        polisher.polish(proposeRestart(polisher, random));
    state.counters["steps"] = {static_cast<double>(polisher.work()), benchmark::Counter::kIsRate};
}

} // namespace

void addEngineBenchmarks() {
#ifdef __x86_64__
    if (siren::simdTargets().front().starts_with("AVX3"))
        addBenchmark("peak of one core", timePeak);
#endif
    for (const std::string& target : siren::simdTargets()) {
        if (target != siren::simdTargets().front() && target != "AVX2")
            continue;
        addBenchmark(
            "single epochs, one thread, " + target, [=](auto& state) { timeEpochs(state, target, Method::Single, 1); },
            5);
        addBenchmark(
            "single epochs, " + target, [=](auto& state) { timeEpochs(state, target, Method::Single, 0); }, 5);
        addBenchmark(
            "meta epochs, " + target, [=](auto& state) { timeEpochs(state, target, Method::Meta, 0); }, 1);
        addBenchmark("exact fit, 10 trees, " + target, [=](auto& state) { timeExactFit(state, "pima", {}, target); });
    }
    addBenchmark(
        "exact fit, 1000 trees", [](auto& state) { timeExactFit(state, "pima", {.trees = 1'000}); }, 3);
    addBenchmark(
        "exact fit, unlimited wine trees", [](auto& state) { timeExactFit(state, "wine", {.depth = 0}); }, 1);
    addBenchmark("forest, 100 full letter trees", timeLetterForest, 3);
    for (const std::string name : {"fault", "magic"})
        addBenchmark("polishing, " + name, [=](auto& state) { timePolishing(state, name); });
}

} // namespace indt::test
