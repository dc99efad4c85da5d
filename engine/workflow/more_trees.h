#pragma once

#include "run/run.h"

// Trees like a forest's own: grown from its training rows, by its settings, and no deeper.
namespace indt {

/// What a meta-model learns from besides the forest. They depend on the forest alone.
Forest growExtraTrees(const TrainedForest& source, int count, int threads, const JobControl& control);

/// Trees of which none equals one of the forest's, or one of its first `extraTrees`.
Forest growUnseenTrees(const TrainedForest& source, int extraTrees, int count, std::uint64_t seed, int threads,
                       const JobControl& control);

} // namespace indt
