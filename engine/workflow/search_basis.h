#pragma once

#include "induction/problem.h"
#include "induction/tuning.h"
#include "run/run.h"

// From a run or a prepared data set to what the search takes.
namespace indt {

/// The source's data and split, without trees, under a schema that is made anew: the source's may be that of an
/// imported model, of an older run or of another small tree. It has the options' costs.
TrainedForest basisOf(const TrainedForest& source, Origin origin, const InductionOptions& options, int threads,
                      const JobControl& control);

/// On the basis's training rows and true target, without the forbidden columns.
Problem problemOf(const TrainedForest& basis, const InductionOptions& options);

/// Gives the basis and the problem these pairs of columns.
void addPairsTo(TrainedForest& basis, Problem& problem, std::span<const ColumnPair> pairs);

/// A basis whose schema can spell a small tree: with probabilities in its leaves, and thresholds off the grids.
std::shared_ptr<const TrainedForest> readyForTrees(TrainedForest basis);
/// The same basis, unless its schema cannot spell these splits. Then it is a copy whose schema can.
std::shared_ptr<const TrainedForest> basisToSpell(const Splits& splits,
                                                  const std::shared_ptr<const TrainedForest>& basis);

/// Five folds, or as many as the training rows allow. They keep to the split's groups, repeats and order in time.
InnerFolds innerFoldsOf(const TrainedForest& basis, std::uint64_t seed);

} // namespace indt
