#pragma once

#include "data/schema.h"

// The grids of a schema, from the training rows, and the numbers that trees hold on them and between their points.
namespace indt {

/// Sets the feature's cuts, spread and `hasMissing`.
void fillGrid(Feature& feature, const std::vector<double>& values, const Rows& training);
/// Sets the leaf levels and the target's spread.
void fillLeafLevels(Schema& schema, const std::vector<double>& target, const Rows& training);

/// A threshold with few digits near the middle of the gap. `low` passes it, and `high` does not.
double thresholdBetween(double low, double high);

/// What a leaf holds for rows with this mean: the mean to six digits, and to more where the targets vary little. So it
/// is off by at most 0.0005% of the mean and 0.005% of the target's deviation.
double leafValueFor(double mean, const Schema& schema);

} // namespace indt
