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

/// How the classes count in a score of right answers.
enum class ClassWeighing {
    Plain,
    Balanced, ///< every class weighs alike
    Costs     ///< the difference is then the cost per row that the first model saves
};

/// For classes this is the adjusted Wald interval of Bonett and Price (2012), and for R² a t interval on the rows'
/// differences in squared error. Predictions are per row of `data`. Rows with the same entry in `blocks` are not
/// independent, and count as one observation.
PairedDifference pairedDifference(std::span<const double> first, std::span<const double> second,
                                  const LabelledRows& data, ClassWeighing weighing = ClassWeighing::Plain,
                                  const Rows* blocks = nullptr);

/// The same for the AUC of two models' probabilities, by the method of DeLong and others (1988).
PairedDifference aucDifference(std::span<const double> first, std::span<const double> second, const LabelledRows& data,
                               const Rows* blocks = nullptr);

} // namespace indt
