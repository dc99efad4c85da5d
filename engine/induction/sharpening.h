#pragma once

#include "data/round_thresholds.h"
#include "induction/problem.h"

// The search knows only the grids' cuts. These functions work on the rows' own numbers. `schema` is the tree's own.
namespace indt {

/// Were each leaf the best for its rows, and without charges.
double trainingLoss(const Tree& tree, const Schema& schema, const SearchSet& set);

/// Moves each threshold to the best place among the rows near it, where its column's grid lacks some cuts. A leaf that
/// this leaves too few rows goes.
Tree sharpened(const Tree& tree, const Schema& schema, const PreparedProblem& prepared);

/// A round number in the gap around a threshold, or else the threshold itself.
double roundThresholdOr(double threshold, Gap gap, const Schema& schema, int feature);
/// Moves each threshold that is not pinned to a round number that sends every row the same way.
Tree withRoundThresholds(const Tree& tree, const Schema& schema, const SearchSet& set, const Pins& pins);

} // namespace indt
