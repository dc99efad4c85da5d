#pragma once

#include "compare/intervals.h"
#include "run/run.h"

namespace indt {

/// One leaf of a small tree, and its rows. A rate is of the class of interest, or without one of the leaf's own class.
/// For regression it is the mean target.
struct SegmentRate {
    const Node* leaf = nullptr;
    std::size_t trainingRows = 0;
    double trainingRate = missingValue;
    std::size_t heldOutRows = 0;
    /// A group, or a row with its copies, counts as one observation.
    Estimate heldOutRate;
};

/// In order of risk. The tree has the forest's schema.
std::vector<SegmentRate> segmentRatesOf(const TrainedForest& forest, const Tree& tree);

} // namespace indt
