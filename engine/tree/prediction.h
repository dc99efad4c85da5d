#pragma once

#include "tree/ensemble.h"

namespace indt {

/// Sees each tree's leaf for each row, on the way to the answer. `position` counts within the given rows.
using LeafObserver = std::function<void(std::size_t tree, std::size_t position, const Node& leaf)>;

/// A class number or a value per row. If `probabilities` is not empty, it takes each row's, class by class.
std::vector<double> predict(const Ensemble& ensemble, const Matrix& features, const Rows& rows,
                            const JobControl& control = {}, const LeafObserver& observer = {},
                            std::span<double> probabilities = {});

/// The same on several threads.
std::vector<double> predictInParallel(const Ensemble& ensemble, const Matrix& features, const Rows& rows, int threads,
                                      const JobControl& control = {}, std::span<double> probabilities = {});

} // namespace indt
