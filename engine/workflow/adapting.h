#pragma once

#include "base/report.h"
#include "run/run.h"

namespace indt {

struct AdaptOptions {
    int trees = 10;
    std::uint64_t seed = 0;
    std::optional<int> steps; ///< by default as many as the meta-model was fitted for
    int threads = 0;
};

/// How far some gradient steps, and then the solve, got towards the new trees.
struct Attempt {
    Exactness beforeSolve;
    Exactness afterSolve;
    Forest decoded; ///< after the solve, which the paper's recipe does not have
};

struct Adaptation {
    Forest trees;
    int steps = 0;
    Recipe recipe = Recipe::Exact;
    Attempt meta;
    Attempt scratch; ///< from a random start
};

/// Grows trees from the run's data, none equal to one that its meta-model has seen, and adapts that to them.
Adaptation adaptToNewTrees(const Run& run, const AdaptOptions& options, const JobControl& control = {});

/// A meta-model learns a few trees by heart, and then reaches new ones no better than a random start.
bool learnedFromFewTrees(const Run& run);
/// The cure.
constexpr int enoughExtraTrees = 400;

Report reportOf(const Adaptation& found);

} // namespace indt
