#pragma once

#include "tree/test.h"

namespace indt {

/// Finds how many digits a threshold needs in a text for people: few, but enough to select the same rows.
class ThresholdDigits {
public:
    /// The matrix must outlive it.
    explicit ThresholdDigits(const Matrix& features) : features_(features), sorted_(features.columns.size()) {}

    int of(const Test& test);

private:
    const Matrix& features_;
    std::vector<std::vector<double>> sorted_; ///< each column's values, once a test has asked for them
};

} // namespace indt
