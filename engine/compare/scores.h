#pragma once

#include "compare/tree_comparison.h"

namespace indt {

/// Accuracy, or R² for regression. A score that is undefined, as it is without rows, or R² on equal targets, is NaN.
struct Scores {
    double forest = missingValue;
    double meanTree = missingValue;
    double balancedAccuracy = missingValue;
    std::vector<double> trees;          ///< all NaN for a boosted model
    std::vector<std::size_t> confusion; ///< a row per true class, a column per predicted class
    std::vector<double> predictions;    ///< per row
};

/// Whether the class is wrong, or the squared error.
double errorOf(const Schema& schema, double predicted, double truth);
/// Both scores are 1 − the rows' error / this. It is 0 where they are undefined.
double referenceError(const LabelledRows& data);

Scores score(std::span<const Tree> forest, const LabelledRows& data, const JobControl& control = {});
/// Of predictions that are at hand, one per row. It says nothing of single trees.
Scores scoreOf(std::vector<double> predictions, const LabelledRows& data);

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
