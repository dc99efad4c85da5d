#pragma once

#include "growth/training_set.h"
#include "tree/tree.h"

namespace indt {

/// Sees each tree as soon as it is grown, on any thread, and may throw to refuse the forest.
using TreeCheck = std::function<void(const Tree&)>;

/// Grows `options.trees` trees, numbered from `firstTree`. Each depends on the seed and its number alone.
Forest growForest(const TrainingSet& set, const ForestOptions& options, int threads, const JobControl& control = {},
                  std::size_t firstTree = 0, const TreeCheck& check = {});

} // namespace indt
