#pragma once

#include "base/report.h"
#include "compare/intervals.h"
#include "run/run.h"

namespace indt {

/// Groups of rows with their held-out rates, the highest answer first.
struct SegmentTable {
    TextTable cells; ///< under a row of headings. A segment's conditions are its second cell.
    /// For each cell below the headings, the number that it is sorted by. NaN for a text, or where there is none.
    std::vector<std::vector<double>> keys;
    std::string caption;
};

/// Held-out rows to which a model gives about the same probability, or value.
struct Band {
    double least = 0;
    double most = 0;
    double answered = 0; ///< their mean
    std::size_t rows = 0;
    Estimate observed;
};

/// The leaves of a small tree.
SegmentTable segmentTableOf(const TrainedForest& forest);
/// For a model whose leaves cannot be listed. The bands are of this class's probability, or of values.
SegmentTable segmentTableOf(const Schema& schema, std::span<const Band> bands, std::optional<std::size_t> label);

/// A share in per cent, or a mean in the target's units.
std::string rateText(const Schema& schema, double rate);

} // namespace indt
