#pragma once

#include "tree/tree.h"

namespace indt {

/// Under soft voting a later class wins only by more than this mean probability, so that rounding breaks no ties.
constexpr double softTieMargin = 1e-7;

/// Sees each tree's leaf for each row, on the way to the vote. `position` counts within the given rows.
using LeafObserver = std::function<void(std::size_t tree, std::size_t position, const Node& leaf)>;

/// A class number or a value per row: the vote (ties go to the first class), or the mean in tree order.
std::vector<double> predict(std::span<const Tree> forest, const Schema& schema, const Matrix& features,
                            const Rows& rows, const JobControl& control = {}, const LeafObserver& observer = {});

/// The same on several threads.
std::vector<double> predictInParallel(std::span<const Tree> forest, const Schema& schema, const Matrix& features,
                                      const Rows& rows, int threads, const JobControl& control = {});

/// The first of the largest.
std::size_t likeliestClass(std::span<const double> shares, double margin = 0);

} // namespace indt
