#pragma once

#include "explaining/model_output.h"
#include "tree/row_counts.h"

namespace indt {

/// A model's output against one feature, exactly.
struct StepCurve {
    /// Ascending. A value up to the first has the first level, and one above the last has the last. Categories have no
    /// steps, and a level each.
    std::vector<double> steps;
    std::vector<double> levels;
    double ifMissing = 0;

    double levelAt(double value) const { return levels[std::ranges::lower_bound(steps, value) - steps.begin()]; }
};

/// Partial dependence: for each output, its mean over the rows if all of them had the same value of the feature. With
/// one row, that is the row's own curve.
std::vector<StepCurve> partialDependence(const Ensemble& ensemble, std::span<const ModelOutput> outputs,
                                         const LabelledRows& data, std::size_t feature, int threads,
                                         const JobControl& control = {});

} // namespace indt
