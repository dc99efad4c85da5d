#pragma once

#include "tree/row_counts.h"

namespace indt {

/// One model's score minus another's on the same rows, with a 95% interval. NaN if the rows cannot tell.
struct PairedDifference {
    double difference = missingValue;
    double low = missingValue;
    double high = missingValue;

    bool isClear() const { return low > 0 || high < 0; }
};

/// For classes this is the adjusted Wald interval of Bonett and Price (2012), and for R² a t interval on the rows'
/// differences in squared error. With `balanced`, every class weighs alike. Predictions are per row of `data`. Rows
/// with the same entry in `blocks` are not independent, and count as one observation.
PairedDifference pairedDifference(std::span<const double> first, std::span<const double> second,
                                  const LabelledRows& data, bool balanced = false, const Rows* blocks = nullptr);

} // namespace indt
