#pragma once

#include "base/report.h"
#include "compare/scores.h"
#include "run/run.h"

namespace indt {

struct GenerateOptions {
    int trees = 100;
    std::uint64_t seed = 0;
    int candidates = 16; ///< codes drawn for each tree
    int threads = 0;
};

/// Scores are on the held-out rows, which play no other part.
struct Generation {
    Run run;
    int candidates = 0;
    std::size_t novelTrees = 0; ///< unlike every source tree and every earlier one, in shape or in a split's column
    Scores constant;
    Scores original;
    Scores generated;
    Scores withoutRelabelling;
};

/// Decodes codes near the forest's own, drops branches that no training row reaches, and relabels the leaves. Of
/// each tree's candidates, the new one with the best training score is kept.
Generation generateForest(const Run& run, const GenerateOptions& options, const JobControl& control = {});

Report reportOf(const Generation& found);

/// A run of other trees on the same data and schema.
Run withTrees(const TrainedForest& source, Forest trees, Origin origin);

} // namespace indt
