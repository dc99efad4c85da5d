// The mark that any model must beat: one answer for every row.
#pragma once

#include "compare/scores.h"
#include "run/run.h"

namespace indt {

/// The scores on these rows of always answering the commonest class of the training rows, or their mean. Under costs
/// it is the class that costs least.
Scores constantScores(const TrainedForest& forest, const LabelledRows& scored);

/// Empty if the model's score is above the constant answer's, or undefined. Where the classes were weighed alike, the
/// balanced accuracies are compared, and under costs the costs.
std::string warningOnConstant(const TrainedForest& forest, const Scores& model, const Scores& constant);
/// The same for two scores of one kind. `subject` is what has the first, such as "The forest".
std::string warningOnConstant(const std::string& subject, double score, double constant,
                              const std::string& constantText);

} // namespace indt
