#include "workflow/adapting.h"

#include "base/text.h"
#include "base/thread_pool.h"
#include "fitting/adaptation.h"
#include "fitting/solve.h"
#include "workflow/evaluation.h"
#include "workflow/more_trees.h"

namespace indt {
namespace {

const MetaModel& metaOf(const ImplicitForest& model) {
    if (!model.meta)
        throw Error("This needs a meta-model, and the run has other networks. Fit it with {method meta}."_message);
    return *model.meta;
}

} // namespace

Adaptation adaptToNewTrees(const Run& run, const AdaptOptions& options, const JobControl& control) {
    const Fit& fit = run.requireFit();
    const MetaModel& meta = metaOf(*fit.model);
    Adaptation result{
        growUnseenTrees(*run.forest, fit.options.extraTrees, options.trees, options.seed, options.threads, control),
        options.steps.value_or(meta.steps), fit.model->spec.recipe};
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

bool learnedFromFewTrees(const Run& run) {
    constexpr std::size_t few = 100;
    return run.fit && run.fit->model->meta && run.forest->origin == Origin::Grown &&
           run.forest->trees.size() + static_cast<std::size_t>(run.fit->options.extraTrees) < few;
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
