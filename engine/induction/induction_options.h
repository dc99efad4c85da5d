#pragma once

#include "data/limits.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace indt {

/// Both limits hold.
struct TreeSize {
    int depth = limits::depth;
    std::size_t leaves = 8;
};

/// Where a search gets its candidates.
struct Proposals {
    bool network = true;
    bool mutation = true;
    bool restart = true;

    bool operator==(const Proposals&) const = default;
};

struct InductionOptions {
    std::optional<int> maxDepth;
    std::optional<int> maxLeaves;
    double effort = 1;
    std::optional<int> taughtRows; ///< by default, by the size of the data
    Proposals proposals;
    std::vector<std::string> forbidden; ///< columns that no split may test

    TreeSize size() const {
        const int depth = maxDepth.value_or(limits::depth);
        const auto leaves = maxLeaves ? *maxLeaves : maxDepth ? limits::smallTreeLeaves : TreeSize().leaves;
        return {depth, std::min(leaves, std::size_t{1} << static_cast<unsigned>(depth))};
    }
    bool operator==(const InductionOptions&) const = default;
};

} // namespace indt
