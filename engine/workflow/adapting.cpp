#include "workflow/adapting.h"

#include "base/text.h"
#include "base/thread_pool.h"
#include "growth/forest_trainer.h"
#include "implicit/adaptation.h"
#include "implicit/solve.h"
#include "workflow/evaluation.h"

#include <algorithm>

namespace indt {
namespace {

const MetaModel& metaOf(const ImplicitForest& model) {
    if (!model.meta)
        throw Error("This needs a meta-model, and the run has other networks. Fit it with {method meta}."_message);
    return *model.meta;
}

Forest growNewTrees(const TrainedForest& source, const AdaptOptions& options, const JobControl& control) {
    constexpr std::size_t rounds = 20;
    constexpr std::size_t firstNumber = std::size_t{1} << 32U; // far from the run's own, whatever the seed
    if (source.origin != Origin::Grown)
        throw Error("This forest was not grown here, so no more trees like its own can be grown. Grow a forest "
                    "here, and fit it with {method meta}."_message);
    const TrainingSet set(source.schema, source.features, *source.data->target, source.split.training,
                          source.options.balanceClasses, options.threads, control);
    ForestOptions growth = source.options;
    growth.seed = options.seed;
    growth.depth = depthOf(source.trees); // coordinates have no digits for more
    Forest trees;
    for (std::size_t round = 0; round < rounds && growth.depth > 0; ++round) {
        growth.trees = options.trees - static_cast<int>(trees.size());
        for (Tree& tree : growForest(set, growth, options.threads, control, firstNumber * (round + 1)))
            if (std::ranges::none_of(source.trees, [&](const Tree& known) { return sameTree(tree, known); }))
                trees.push_back(std::move(tree));
        if (std::ssize(trees) == options.trees)
            return trees;
    }
    throw Error("The run's settings keep growing the trees that it already has, and gave only " +
                counted(trees.size(), "new one") +
                ". Ask for fewer {trees}, or fit a run with bootstrap and a greater {depth}."_message);
}

} // namespace

Adaptation adaptToNewTrees(const Run& run, const AdaptOptions& options, const JobControl& control) {
    const Fit& fit = run.requireFit();
    const MetaModel& meta = metaOf(*fit.model);
    Adaptation result{growNewTrees(*run.forest, options, control), options.steps.value_or(meta.steps),
                      fit.model->spec.recipe};
    const Codec codec = fit.model->codec(run.forest->schema);
    const std::size_t count = result.trees.size();
    ThreadPool pool(options.threads, count);
    std::vector<PassBuffers> buffers(pool.size());
    for (Attempt* attempt : {&result.meta, &result.scratch}) {
        Forest unsolved(count);
        attempt->decoded.resize(count);
        pool.forEach(count, [&](std::size_t tree, std::size_t worker) {
            if (worker == 0)
                control.report(attempt == &result.meta ? "Adapting" : "Trying a random start",
                               static_cast<double>(tree) / static_cast<double>(count));
            const Tree& wanted = result.trees[tree];
            const std::vector<PageTask> tasks =
                PageTask::of(wanted, pagesFor(wanted, codec.schema(), codec.spec()), codec, fit.options.lossWeights);
            Pages networks;
            for (const PageTask& task : tasks) {
                control.throwIfStopped();
                const Random random(options.seed, Stream::Weights, tree + (networks.size() << 32U));
                networks.push_back(attempt == &result.meta ? adapt(meta, task, result.steps, buffers[worker])
                                                           : adaptFromScratch(randomNetworks(codec, random), task,
                                                                              result.steps, buffers[worker]));
            }
            unsolved[tree] = decodeTree(networks, codec, control).tree;
            for (std::size_t page = 0; page < tasks.size() && result.recipe == Recipe::Exact; ++page)
                solveValues(networks[page], tasks[page], siren::Freedom::All, buffers[worker], control);
            attempt->decoded[tree] = decodeTree(networks, codec, control).tree;
        });
        attempt->beforeSolve = exactnessOf(result.trees, unsolved);
        attempt->afterSolve = exactnessOf(result.trees, attempt->decoded);
    }
    return result;
}

Report reportOf(const Adaptation& found) {
    const bool solved = found.recipe == Recipe::Exact;
    const auto row = [&](const char* name, const Attempt& attempt) {
        return std::vector<std::string>{name, describe(attempt.beforeSolve, found.trees),
                                        solved ? describe(attempt.afterSolve, found.trees) : ""};
    };
    return {{{"exact", "after " + counted(found.steps, "step"), solved ? "after the solve" : ""},
             row("meta-model", found.meta),
             row("random start", found.scratch)}};
}

} // namespace indt
