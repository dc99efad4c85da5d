#pragma once

#include "growth/training_set.h"
#include "tree/tree.h"

// The search knows only the grids' cuts and standardised targets. These functions work on the rows' own numbers.
namespace indt {

/// The weight of the wrong rows, or the squared error in units of the target's variance.
double trainingLoss(const Tree& tree, const TrainingSet& set);

/// The tree with each node's cover and each leaf's answer taken from its rows.
Tree answeredByRows(const Tree& tree, const TrainingSet& set);

/// Moves each threshold to the best place among the rows near it, where its column's grid lacks some cuts.
Tree sharpened(const Tree& tree, const TrainingSet& set);

} // namespace indt
