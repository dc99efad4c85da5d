#pragma once

#include "data/schema.h"
#include "splitting/split.h"

namespace indt {

/// For classes. Regression always splits by variance.
enum class Criterion { Gini, Entropy };

/// How many columns a split may choose from.
struct ColumnsPerSplit {
    enum class Rule { ByTask, SquareRoot, All, Fixed };
    Rule rule = Rule::ByTask;
    int count = 1; ///< for `Fixed`

    bool operator==(const ColumnsPerSplit&) const = default;
};

struct ForestOptions {
    int trees = 10;
    int depth = 5; ///< 0 for no limit
    double testFraction = 0.2;
    std::uint64_t seed = 0;
    Criterion criterion = Criterion::Gini;
    std::optional<int> minLeaf; ///< by default 1, and for a small tree by the number of rows
    ColumnsPerSplit columnsPerSplit;
    double sampleFraction = 1;
    bool bootstrap = true;
    bool balanceClasses = false;
    bool prune = false;
    bool pca = false;
    Vote vote = Vote::Majority;
    SplitRule split = SplitRule::Auto;

    bool operator==(const ForestOptions&) const = default;
};

} // namespace indt
