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
    std::optional<Attempt> untrained; ///< from the meta-model as it was before it learned, if that is known
    Attempt scratch;                  ///< from a random start
};

/// Grows trees from the run's data, none equal to one that its meta-model has seen, and adapts that to them.
Adaptation adaptToNewTrees(const Run& run, const AdaptOptions& options, const JobControl& control = {});

/// The share of the nodes of 20 new trees that a meta-model's steps alone make exact. NaN if none can be grown.
double unseenShareOf(const Run& run, int threads, const JobControl& control = {});

/// Whether the meta-model has seen so few trees that `enoughExtraTrees` would help it to reach new ones.
bool learnedFromFewTrees(const Run& run);
constexpr int enoughExtraTrees = 400;

Report reportOf(const Adaptation& found);

} // namespace indt
