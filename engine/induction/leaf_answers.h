#pragma once

#include "induction/problem.h"

namespace indt {

/// The tree with each node's cover and each leaf's answer taken from the problem's rows. `schema` is the tree's own.
///
/// A value is the rows' mean. Probabilities are a model's mean in a summary, and otherwise the rows' shares, with one
/// row's worth of the parent's probabilities added so that no leaf is certain. Class weights choose only the class.
Tree answeredByRows(const Tree& tree, const Schema& schema, const Problem& problem);
/// The same, but two leaves that nothing in the loss tells apart become one, unless a pin needs them.
Tree answeredAndMerged(const Tree& tree, const Schema& schema, const Problem& problem, const Pins& pins);

} // namespace indt
