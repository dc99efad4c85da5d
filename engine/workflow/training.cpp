#include "workflow/training.h"

#include "data/schema_builder.h"
#include "growth/forest_trainer.h"
#include "run/settings.h"

namespace indt {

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
    return prepareData(data, splitRows(*data, options.testFraction, options.seed), options, threads, control);
}

Run trainForest(const std::shared_ptr<const Dataset>& data, const ForestOptions& options, int threads,
                const JobControl& control) {
    const Stopwatch watch;
    const auto forest = std::make_shared<TrainedForest>(prepareData(data, options, threads, control));
    const TrainingSet set(forest->schema, forest->features, *forest->data->target, forest->split.training,
                          options.balanceClasses, threads, control);
    forest->trees = growForest(set, options, threads, control);
    forest->seconds = watch.seconds();
    return {forest};
}

bool canResume(const Run& run, const FitOptions& options) {
    if (!run.fit || run.fit->stopReason == StopReason::Exact)
        return false;
    FitOptions earlier = run.fit->options;
    earlier.epochs = options.epochs;
    return earlier == options;
}

Run fitRun(const Run& run, const FitOptions& options, int threads, const JobControl& control, const FitWatch& watch) {
    validate({.fitting = options, .threads = threads});
    const TrainedForest& forest = *run.forest;
    const Fit* resumed = watch.resume && canResume(run, options) ? run.fit.get() : nullptr;
    const Stopwatch clock;
    Fit fit = fitNetworks({forest.trees, forest.schema, options, forest.options.seed, threads, resumed,
                           watch.snapshotBytes, watch.observer, watch.abandon},
                          control);
    // Not under the stop token: what a stopped fit has is still decoded.
    const JobControl decoding{watch.abandon, control.progress};
    auto decoded = std::make_shared<const DecodedForest>(decodeForest(*fit.model, forest.schema, threads, decoding));
    fit.seconds = clock.seconds() + (resumed != nullptr ? resumed->seconds : 0);
    return {run.forest, std::make_shared<const Fit>(std::move(fit)), std::move(decoded)};
}

} // namespace indt
