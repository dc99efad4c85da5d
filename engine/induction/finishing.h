#pragma once

#include "induction/polisher.h"

// From the sketch that a search found to a tree that a person reads.
namespace indt {

/// Settles what the loss leaves open: each threshold goes to the middle of the gap between the rows that care about
/// it, and missing values that no such row has go with the larger side.
void centreTests(Sketch& sketch, Polisher& polisher);

/// Merges two leaves that have one answer, and lets every leaf answer as its rows do.
Tree finishedTree(const Tree& tree, const TrainingSet& set);

} // namespace indt
