#pragma once

#include "induction/problem.h"
#include "run/run.h"

// Between pins as a person writes them and as the search takes them. In a pin's text a backslash makes the next
// character plain, and " or missing" at the end sends missing values to "yes".
namespace indt {

/// The pairs of columns that the pins test.
std::vector<ColumnPair> pairsNamedBy(std::span<const Pin> pins, const Schema& schema);
/// Gives the problem the options' pins, and its grids their cuts. Throws, with the reason, for one that cannot hold.
void addPinsTo(Problem& problem, const TrainedForest& basis, const InductionOptions& options);
/// These nodes of a tree with the basis's schema, as pins.
std::vector<Pin> pinsOf(const Tree& tree, const TrainedForest& basis, const std::set<NodeIndex>& nodes);

/// A number as it was typed, or a value as the column's own cells write one. Throws if it is neither, or if
/// the two readings differ.
double typedThreshold(const std::string& text, const TrainedForest& basis, int feature);
/// What `typedThreshold` reads back.
std::string thresholdToType(double threshold, const TrainedForest& basis, int feature);

/// "leaves 12 training rows on its yes side, and a leaf needs 20". Empty if both sides have enough.
std::string shortageOf(std::size_t yesRows, std::size_t noRows, std::size_t minLeaf);

} // namespace indt
