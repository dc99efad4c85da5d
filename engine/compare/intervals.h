#pragma once

#include "data/columns.h"

// 95% intervals.
namespace indt {

constexpr double normalQuantile = 1.959964;
/// By the first terms of its series, which are within 0.05 from 4 degrees of freedom up, and within 0.01 from 9.
double tQuantile(double freedom);

/// All NaN where there is nothing to go by.
struct Estimate {
    double value = missingValue;
    double low = missingValue;
    double high = missingValue;
};

/// Rows that are not independent of each other, such as those of one patient, or else one row.
struct Observation {
    double weight = 0;
    double sum = 0; ///< of weight × value
};

/// Wilson's interval for a share of so many independent rows.
Estimate rateOf(double share, double rows);
/// The number of observations of equal weight that would tell as much (Kish).
double effectiveCount(std::span<const Observation> observations);
/// A t interval. It takes five observations.
Estimate meanOf(std::span<const Observation> observations);

} // namespace indt
