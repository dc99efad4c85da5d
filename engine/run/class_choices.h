#pragma once

#include "run/run.h"

// The classes that options name, found among a run's.
namespace indt {

/// Throws, and names the option that is `subject`, unless one class has the name.
std::size_t classNamed(const TrainedForest& forest, const Message& subject, const std::string& name);

/// One for each class, or none if the options give none. Throws if they name a class that is not there.
std::vector<double> costsOf(const TrainedForest& forest, const InductionOptions& options);

/// Among all the rows, so that it does not turn on the split. It only words and orders results.
std::size_t rarerOfTwo(const Dataset& data);
/// The class that the options name, or else the rarer of two. Throws likewise.
std::optional<std::size_t> positiveClassOf(const TrainedForest& forest, const InductionOptions& options);
std::optional<std::size_t> positiveClassOf(const TrainedForest& forest);

/// Drops what the options say of classes that are not among these, as after a change of target. Returns whether it did.
bool forgetOtherClasses(InductionOptions& options, std::span<const std::string> classes);

/// What a small tree multiplies the classes' probabilities by before it takes the highest: their costs, times the
/// weights that balance them. A summary takes no such weights, since its model has answered already. Empty if all
/// are 1.
std::vector<double> answerWeightsOf(const TrainedForest& forest);

/// With two classes, the probability of the class of interest above which a small tree answers it.
std::optional<double> decisionThresholdOf(const TrainedForest& forest);
/// A sentence on how a small tree's classes follow from its probabilities. Empty where they do not.
std::string sentenceOnAnswers(const TrainedForest& forest);

} // namespace indt
