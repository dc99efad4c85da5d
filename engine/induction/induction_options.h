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
    bool network = false;
    bool mutation = true;
    bool restart = true;

    bool operator==(const Proposals&) const = default;
};

/// What a search for classes aims at. For values it is always the squared error.
enum class LossChoice { Probabilities, Errors };

/// What it costs to miss a row of the class with this name.
struct ClassCost {
    std::string name;
    double cost = 1;

    bool operator==(const ClassCost&) const = default;
};

struct InductionOptions {
    std::optional<int> maxDepth;
    std::optional<int> maxLeaves;
    double effort = 1;
    std::optional<int> taughtRows; ///< by default, by the size of the data, and only where they help
    Proposals proposals;
    std::vector<std::string> forbidden; ///< columns that no split may test
    LossChoice loss = LossChoice::Probabilities;
    std::vector<ClassCost> costs;
    std::string positive; ///< the class of interest; by default the rarer of two
    bool pairs = false;

    bool choosesSize() const { return !maxDepth && !maxLeaves; }
    /// Where the size is to be chosen, this one stands in until it is.
    TreeSize size() const {
        const int depth = maxDepth.value_or(limits::depth);
        const auto leaves = maxLeaves ? *maxLeaves : maxDepth ? limits::smallTreeLeaves : TreeSize().leaves;
        return {depth, std::min(leaves, std::size_t{1} << static_cast<unsigned>(depth))};
    }
    bool operator==(const InductionOptions&) const = default;
};

/// How a small tree was found.
struct SearchRecord {
    InductionOptions options;
    std::size_t leaves = 0; ///< the limit, given or chosen
    std::size_t minLeaf = 1;
    std::size_t taughtRows = 0;
    bool stopped = false;
    std::optional<double> fidelity; ///< of a summary, on the held-out rows
};

} // namespace indt
