#pragma once

#include "data/schema.h"

// Thresholds as a person would choose them.
namespace indt {

/// The nearest values on either side of a threshold.
struct Gap {
    double low = -infinity;
    double high = infinity;

    void narrowBy(double value, double threshold) {
        if (value <= threshold)
            low = std::max(low, value);
        else if (value > threshold) // and so is not missing
            high = std::min(high, value);
    }
};

/// A number with few digits that `low` passes and `high` does not, and that lies within `range`. Nothing if the gap has
/// none. Between neighbours such as 30 and 31 it is `low` itself, unless the feature is a pair: its sums carry rounding
/// errors, so a cell that should equal the threshold might not pass.
std::optional<double> roundThreshold(Gap gap, std::pair<double, double> range, bool isPair);

/// Makes the outermost cuts of a numeric feature's grid round, since no threshold can lie beyond them.
void roundOuterCuts(Feature& feature, const std::vector<double>& values, const Rows& training, bool isPair);

/// Whether the feature holds plain numbers, and has any threshold to choose.
bool mayBeRounded(const Feature& feature);

} // namespace indt
