#include "workflow/training.h"

#include "data/schema_builder.h"
#include "growth/forest_trainer.h"
#include "run/settings.h"
#include "splitting/row_splitter.h"
#include "tree/shares.h"
#include "workflow/more_trees.h"

namespace indt {
namespace {

Run grownRun(const std::shared_ptr<const Dataset>& data, const ForestOptions& options, const FitOptions* fitting,
             int threads, const JobControl& control) {
    const Stopwatch watch;
    const auto forest = std::make_shared<TrainedForest>(prepareData(data, options, threads, control));
    const TrainingSet set = trainingSetOf(*forest, threads, control);
    const auto check = [&](const Tree& tree) {
        if (fitting != nullptr)
            requireFittable(tree, options.trees, forest->schema, *fitting);
    };
    forest->trees = growForest(set, options, threads, control, 0, check);
    forest->seconds = watch.seconds();
    return {forest};
}

/// The forest itself, unless it is from a version 1 file, whose probabilities are not whole steps.
std::shared_ptr<const TrainedForest> fittable(const std::shared_ptr<const TrainedForest>& forest) {
    if (!forest->schema.hasSoftLeaves() || std::ranges::all_of(forest->trees, hasWholeSteps))
        return forest;
    auto rounded = std::make_shared<TrainedForest>(*forest);
    for (Tree& tree : rounded->trees)
        tree = withWholeSteps(tree);
    return rounded;
}

} // namespace

TrainedForest prepareData(std::shared_ptr<const Dataset> data, RowSplit split, const ForestOptions& options,
                          int threads, const JobControl& control) {
    validate({.forest = options, .threads = threads});
    control.report("Preparing the data", 0);
    TrainedForest forest{.data = std::move(data), .options = options, .split = std::move(split)};
    const Rows& training = forest.split.training;
    const auto rotation = options.pca ? std::optional(fitRotation(*forest.data, training, control)) : std::nullopt;
    forest.features = rotated(forest.data->values, rotation, control);
    forest.schema = makeSchema(*forest.data, forest.features, training, {rotation, options.vote, threads}, control);
    return forest;
}

TrainedForest prepareData(const std::shared_ptr<const Dataset>& data, const ForestOptions& options, int threads,
                          const JobControl& control) {
    validate({.forest = options});
    return prepareData(data, RowSplitter(*data, options.split).holdOut(options.testFraction, options.seed), options,
                       threads, control);
}

TrainingSet trainingSetOf(const TrainedForest& forest, int threads, const JobControl& control) {
    const LabelledRows training = forest.labelled(forest.split.training);
    return {training, forest.options.balanceClasses ? balancingWeights(training) : std::vector<double>(), threads,
            control};
}

Run trainForest(const std::shared_ptr<const Dataset>& data, const ForestOptions& options, int threads,
                const JobControl& control) {
    return grownRun(data, options, nullptr, threads, control);
}

Run trainForestToFit(const std::shared_ptr<const Dataset>& data, const ForestOptions& options,
                     const FitOptions& fitting, int threads, const JobControl& control) {
    validate({.fitting = fitting});
    return grownRun(data, options, &fitting, threads, control);
}

bool canResume(const Run& run, const FitOptions& options) {
    if (!run.fit || run.fit->stopReason == StopReason::Exact)
        return false;
    const NetworkSpec& spec = run.fit->model->spec;
    if (spec.recipe == Recipe::Exact && run.forest->schema.hasSoftLeaves() && !spec.listsShares)
        return false; // version 1's outputs per class would never become exact
    FitOptions earlier = run.fit->options.applicable();
    earlier.epochs = options.epochs;
    return earlier == options.applicable();
}

Run fitRun(const Run& run, const FitOptions& given, int threads, const JobControl& control, const FitWatch& watch) {
    validate({.fitting = given, .threads = threads});
    const FitOptions options = given.applicable();
    const auto forest = fittable(run.forest);
    const Fit* resumed = watch.resume && canResume(run, options) ? run.fit.get() : nullptr;
    const Stopwatch clock;
    const Forest extraTrees = growExtraTrees(*forest, options.extraTrees, threads, control);
    // Decoding is not under the stop token, since what a stopped fit has is wanted too. So that little is then left to
    // do, trees are decoded as they finish.
    std::vector<std::optional<DecodedTree>> finished(forest->trees.size());
    const auto decodeEarly = [&](const ImplicitForest& model, std::size_t tree) {
        finished[tree] = decodeTree(model, tree, model.codec(forest->schema), {watch.abandon});
    };
    Fit fit = fitNetworks({.forest = forest->trees,
                           .schema = forest->schema,
                           .options = options,
                           .seed = options.seed.value_or(forest->options.seed),
                           .threads = threads,
                           .resume = resumed,
                           .snapshotBytes = watch.snapshotBytes,
                           .observer = watch.observer,
                           .abandon = watch.abandon,
                           .extraTrees = extraTrees,
                           .onTreeFinished = decodeEarly},
                          control);
    auto decoded = std::make_shared<const DecodedForest>(
        decodeForest(*fit.model, forest->schema, threads, {watch.abandon, control.progress}, std::move(finished)));
    fit.seconds = clock.seconds() + (resumed != nullptr ? resumed->seconds : 0);
    return {forest, std::make_shared<const Fit>(std::move(fit)), std::move(decoded)};
}

} // namespace indt
