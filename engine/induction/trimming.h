#pragma once

#include "induction/search_set.h"

namespace indt {

/// The subtree of least loss with at most so many leaves, and of those the smallest, in order of index and without
/// loose parts. Every part's own loss as a leaf, and its charge, must be known. The sketch must have the pins, and
/// they must fit so many leaves.
Sketch prunedTo(const Sketch& sketch, std::size_t leaves, double tolerance, const Pins& pins = {});

} // namespace indt
