#pragma once

#include "base/job_control.h"
#include "data/columns.h"

#include <optional>

namespace indt {

struct Dataset;

struct Spread {
    double mean = 0;
    double deviation = 1; ///< never 0

    double standardise(double value) const { return (value - mean) / deviation; }
    double restore(double standardised) const { return mean + standardised * deviation; }
};

/// Over the given rows' present values.
Spread spreadOf(const std::vector<double>& values, const Rows& rows);

/// Principal components of the standardised numeric columns. Component k takes the place of `columns[k]`.
struct Rotation {
    std::vector<std::size_t> columns;
    std::vector<Spread> spreads;
    std::vector<double> loadings; ///< a row per component, by falling variance

    /// Missing cells take the mean. Terms are added in column order, which the Python export repeats.
    Matrix apply(const Matrix& inputs, const JobControl& control = {}) const;
};

/// The inputs themselves if there is no rotation.
inline Matrix rotated(const Matrix& inputs, const std::optional<Rotation>& rotation, const JobControl& control) {
    return rotation ? rotation->apply(inputs, control) : inputs;
}

Rotation fitRotation(const Dataset& data, const Rows& training, const JobControl& control = {});

} // namespace indt
