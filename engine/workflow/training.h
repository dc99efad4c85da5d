#pragma once

#include "growth/training_set.h"
#include "run/run.h"

// The jobs that make a run. The window and the command line both call these.
namespace indt {

/// The data as trees will see it, with a schema from the split's training rows, and no trees yet.
TrainedForest prepareData(std::shared_ptr<const Dataset> data, RowSplit split, const ForestOptions& options,
                          int threads = 0, const JobControl& control = {});
/// The same, on the split that the options describe.
TrainedForest prepareData(const std::shared_ptr<const Dataset>& data, const ForestOptions& options, int threads = 0,
                          const JobControl& control = {});

/// The training rows, with the class weights that the forest's options ask for.
TrainingSet trainingSetOf(const TrainedForest& forest, int threads = 0, const JobControl& control = {});

/// Prepares the data and grows the forest. Throws `Stopped` if it is stopped.
Run trainForest(const std::shared_ptr<const Dataset>& data, const ForestOptions& options, int threads = 0,
                const JobControl& control = {});

/// The same for a forest that is to be fitted. One that could not be is refused at the first tree that shows it.
Run trainForestToFit(const std::shared_ptr<const Dataset>& data, const ForestOptions& options,
                     const FitOptions& fitting, int threads = 0, const JobControl& control = {});

/// What a caller may ask of a fit besides its options.
struct FitWatch {
    bool resume = false; ///< go on from the run's own networks
    std::size_t snapshotBytes = 0;
    std::function<void(const Snapshot&, const History&)> observer;
    /// Asked to stop when the result is no longer wanted. A stopped fit then decodes nothing more.
    std::stop_token abandon;
};

/// Fits networks to the run's forest and decodes them. A stopped fit returns what it has.
Run fitRun(const Run& run, const FitOptions& given, int threads = 0, const JobControl& control = {},
           const FitWatch& watch = {});

/// Whether `fitRun` can go on from the run's networks under these options.
bool canResume(const Run& run, const FitOptions& options);

} // namespace indt
