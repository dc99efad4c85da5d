#pragma once

#include "tree/row_counts.h"

// How well probabilities fit. They are given row by row, for the first so many classes; any other class has none.
namespace indt {

struct AucEstimate {
    /// The chance that a row of a class has a higher probability of it than another row, with ties as half. It is a
    /// mean over the classes that the rows have, and NaN if they have only one.
    double value = missingValue;
    /// What each row adds to the value's error, by DeLong's method. They sum to 0.
    std::vector<double> influences;
};

AucEstimate aucOf(std::span<const double> probabilities, const LabelledRows& data);

/// Minus the natural logarithm of a true class's probability, which counts as at least 1e-15.
double surpriseAt(double probability);
/// The mean of that over the rows.
double logLossOf(std::span<const double> probabilities, const LabelledRows& data);

} // namespace indt
