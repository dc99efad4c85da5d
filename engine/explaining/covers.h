#pragma once

#include "tree/row_counts.h"

namespace indt {

/// For each tree and each of its nodes, the weight of the rows that reach it. Where a feature is taken as unknown, a
/// split sends a row both ways, in the proportion of its children's covers.
using ForestCovers = std::vector<std::vector<double>>;

enum class CoverSource { TrainingRows, Model };

/// With `CoverSource::Model`, only a tree that has no covers of its own takes them from the rows.
ForestCovers coversOf(const Forest& trees, CoverSource source, const LabelledRows& training, int threads,
                      const JobControl& control = {});

/// Those of a reconstruction, measured as the originals' are. A tree that asks the same tests has the same covers.
/// Otherwise each row brings its part of the cover of its original leaf. So only the networks' errors tell the two
/// models' contributions apart.
ForestCovers coversLike(const Forest& trees, const Forest& originals, const ForestCovers& originalCovers,
                        const LabelledRows& training, int threads, const JobControl& control = {});

/// The left child's share of a split's cover. It is a half where neither child has any.
double leftShareOf(const Node& split, std::span<const double> covers);

} // namespace indt
