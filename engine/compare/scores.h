#pragma once

#include "compare/tree_comparison.h"

namespace indt {

/// Accuracy, or R² for regression, under the rows' weights. A score that is undefined, as it is without rows, or R² on
/// equal targets, is NaN.
struct Scores {
    double forest = missingValue;
    double meanTree = missingValue;
    double balancedAccuracy = missingValue;
    std::vector<double> trees;       ///< all NaN for a boosted model
    std::vector<double> confusion;   ///< weights, in a row per true class and a column per predicted class
    std::vector<double> predictions; ///< per row
    double auc = missingValue;
    double logLoss = missingValue;
    double cost = missingValue; ///< a mean per row, if the classes have costs
};

/// Whether the class is wrong, or the squared error.
double errorOf(const Schema& schema, double predicted, double truth);
/// Both scores are 1 − the rows' error / this. It is 0 where they are undefined.
double referenceError(const LabelledRows& data);

Scores score(std::span<const Tree> forest, const LabelledRows& data, const JobControl& control = {});
/// Of predictions that are at hand, one per row, and their probabilities if there are any. It says nothing of single
/// trees.
Scores scoreOf(std::vector<double> predictions, const LabelledRows& data, std::span<const double> probabilities = {});
/// Room for these rows' probabilities, to be scored. Empty for regression, and where they would take too much memory.
std::vector<double> roomForProbabilities(const LabelledRows& data);

/// The share of rows predicted alike; NaN without rows.
double agreement(const Schema& schema, std::span<const double> a, std::span<const double> b);

/// Each feature's share of the impurity that the forest's splits remove from the given rows.
std::vector<double> columnImportance(const Forest& forest, const LabelledRows& data, const JobControl& control = {});

struct MeanAndDeviation {
    double mean = missingValue;
    double deviation = missingValue;
};

/// The deviation is that of a sample.
MeanAndDeviation statisticsOf(std::span<const double> samples);

} // namespace indt
