#pragma once

#include "growth/training_set.h"
#include "tree/tree.h"

namespace indt {

/// Reduced-error pruning: from the bottom up, a split goes if the rows in `judges` fare no worse without it.
/// `nodes` are linked and in order of index; `answers` holds what each would predict as a leaf.
void prune(std::vector<Node>& nodes, std::span<const double> answers, const TrainingSet& set, const Rows& judges);

} // namespace indt
