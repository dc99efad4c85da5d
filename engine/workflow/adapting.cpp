#include "workflow/adapting.h"

#include "base/text.h"
#include "base/thread_pool.h"
#include "fitting/adaptation.h"
#include "fitting/meta_start.h"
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

/// One way of reaching a page in a few steps.
struct Approach {
    const char* phase;
    std::function<NetworkSet(const PageTask&, std::size_t tree, std::size_t page, PassBuffers&)> step;
};

Approach approachFrom(const MetaModel& meta, int steps, const char* phase) {
    return {phase, [&meta, steps](const PageTask& task, std::size_t, std::size_t, PassBuffers& buffers) {
                return adapt(meta, task, steps, buffers);
            }};
}

enum class Stages { Steps, StepsAndSolve };

Attempt attemptAt(const Forest& trees, const Approach& approach, Stages stages, const Run& run, int threads,
                  const JobControl& control) {
    const Codec codec = run.fit->model->codec(run.forest->schema);
    ThreadPool pool(threads, trees.size());
    std::vector<PassBuffers> buffers(pool.size());
    Forest unsolved(trees.size());
    Forest decoded(trees.size());
    pool.forEach(trees.size(), [&](std::size_t tree, std::size_t worker) {
        if (worker == 0)
            control.report(approach.phase, static_cast<double>(tree) / static_cast<double>(trees.size()));
        const std::vector<PageTask> tasks = PageTask::of(trees[tree], codec, run.fit->options.lossWeights);
        Pages networks;
        for (const PageTask& task : tasks) {
            control.throwIfStopped();
            networks.push_back(approach.step(task, tree, networks.size(), buffers[worker]));
        }
        unsolved[tree] = decoded[tree] = decodeTree(networks, codec, control).tree;
        if (stages == Stages::Steps)
            return;
        for (std::size_t page = 0; page < tasks.size(); ++page)
            solveValues(networks[page], tasks[page], siren::Freedom::All, buffers[worker], control);
        decoded[tree] = decodeTree(networks, codec, control).tree;
    });
    return {exactnessOf(trees, unsolved), exactnessOf(trees, decoded), std::move(decoded)};
}

/// Its rates are chosen on the run's own largest tree, so the new trees steer nothing.
MetaModel beforeLearning(const Run& run, const Codec& codec, const JobControl& control) {
    const FitOptions& options = run.fit->options;
    const Tree& largest = *std::ranges::max_element(run.forest->trees, {}, &Tree::size);
    return untrainedMetaModel(codec, options, options.seed.value_or(run.forest->options.seed),
                              PageTask::of(largest, codec, options.lossWeights), control);
}

} // namespace

Adaptation adaptToNewTrees(const Run& run, const AdaptOptions& options, const JobControl& control) {
    const Fit& fit = run.requireFit();
    const MetaModel& meta = metaOf(*fit.model);
    Adaptation result{
        growUnseenTrees(*run.forest, fit.options.extraTrees, options.trees, options.seed, options.threads, control),
        options.steps.value_or(meta.steps), fit.model->spec.recipe};
    const Codec codec = fit.model->codec(run.forest->schema);
    const Stages stages = result.recipe == Recipe::Exact ? Stages::StepsAndSolve : Stages::Steps;
    const auto attempt = [&](const Approach& approach) {
        return attemptAt(result.trees, approach, stages, run, options.threads, control);
    };
    const auto fromScratch = [&](const PageTask& task, std::size_t tree, std::size_t page, PassBuffers& buffers) {
        const Random random(options.seed, Stream::Weights, tree + (page << 32U));
        return adaptFromScratch(randomNetworks(codec, random), task, result.steps, buffers);
    };
    result.meta = attempt(approachFrom(meta, result.steps, "Adapting"));
    // An exact meta-model that descends the mean loss is from an earlier release, and had another start.
    if (const MetaModel untrained = beforeLearning(run, codec, control); untrained.loss == meta.loss)
        result.untrained = attempt(approachFrom(untrained, result.steps, "Trying it untrained"));
    result.scratch = attempt({"Trying a random start", fromScratch});
    return result;
}

double unseenShareOf(const Run& run, int threads, const JobControl& control) {
    constexpr int count = 20;
    const MetaModel& meta = metaOf(*run.requireFit().model);
    Forest trees;
    try {
        trees = growUnseenTrees(*run.forest, run.fit->options.extraTrees, count, run.forest->options.seed, threads,
                                control);
    } catch (const Error&) { // an imported forest has no like, and a tiny one too few
        return missingValue;
    }
    const Attempt attempt =
        attemptAt(trees, approachFrom(meta, meta.steps, "Adapting"), Stages::Steps, run, threads, control);
    return static_cast<double>(attempt.beforeSolve.nodes) / static_cast<double>(nodeCount(trees));
}

bool learnedFromFewTrees(const Run& run) {
    constexpr std::size_t few = 100;
    constexpr std::size_t plentyOfPages = 300; // each is a task, so some large trees teach as much as many small ones
    return run.fit && run.fit->model->meta && run.forest->origin == Origin::Grown &&
           run.fit->model->pages() < plentyOfPages &&
           run.forest->trees.size() + static_cast<std::size_t>(run.fit->options.extraTrees) < few;
}

Report reportOf(const Adaptation& found) {
    const bool solved = found.recipe == Recipe::Exact;
    const auto cell = [&](const Exactness& exact) {
        const double share = static_cast<double>(exact.nodes) / static_cast<double>(nodeCount(found.trees));
        return percentText(share) + " of nodes, " + countText(exact.trees) + " of " +
               counted(found.trees.size(), "tree");
    };
    const auto row = [&](const char* name, const Attempt& attempt) {
        return std::vector<std::string>{name, cell(attempt.beforeSolve), solved ? cell(attempt.afterSolve) : ""};
    };
    TextTable table{{"exact", "after " + counted(found.steps, "step"), solved ? "after the solve" : ""},
                    row("meta-model", found.meta)};
    if (found.untrained)
        table.push_back(row("before it learned", *found.untrained));
    table.push_back(row("random start", found.scratch));
    return {table};
}

} // namespace indt
