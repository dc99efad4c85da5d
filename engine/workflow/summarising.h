#pragma once

#include "base/report.h"
#include "run/run.h"

namespace indt {

struct SummaryOptions {
    int leaves = 8;
    std::uint64_t seed = 0;
    int threads = 0;
};

/// One small tree, measured on the held-out rows.
struct SmallTree {
    Tree tree;
    double score = missingValue;
    double agreement = missingValue;
    /// The score with the forest's predictions as the truth: agreement again for classes, and R² for regression.
    double fidelity = missingValue;
};

struct Summary {
    Run run; ///< of the searched tree alone
    SmallTree searched;
    SmallTree greedy;

    /// A sentence on which of the two follows the forest better.
    std::string verdict() const;
};

/// Searches a shared model's code space for the tree that agrees best with the forest on the training rows, and
/// grows a greedy tree of the same size on the forest's predictions to set beside it.
Summary summariseForest(const Run& run, const SummaryOptions& options, const JobControl& control = {});

Report reportOf(const Summary& found);

} // namespace indt
