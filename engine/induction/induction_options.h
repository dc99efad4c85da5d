#pragma once

#include "data/limits.h"
#include "tree/condition.h"

#include <algorithm>
#include <optional>
#include <set>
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

/// A node that the search must keep, as a person writes it.
struct Pin {
    NodeIndex node = 1;
    std::string test; ///< "age<=30", "plan=basic|plus", "income is present" or "leaf"

    bool operator==(const Pin&) const = default;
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
    std::vector<Pin> pins;

    bool choosesSize() const { return !maxDepth && !maxLeaves; }
    /// Where the size is to be chosen, this one stands in until it is.
    TreeSize size() const {
        const int depth = maxDepth.value_or(limits::depth);
        const auto leaves = maxLeaves ? *maxLeaves : maxDepth ? limits::smallTreeLeaves : TreeSize().leaves;
        return {depth, std::min(leaves, std::size_t{1} << static_cast<unsigned>(depth))};
    }
    bool operator==(const InductionOptions&) const = default;
};

/// Where one of a search's trees stands among the others.
struct Standing {
    std::size_t rank = 0; ///< 0 for the best, and then its alternatives
    bool edited = false;  ///< it was that tree, and has been changed by hand
    std::set<NodeIndex> pinned;

    bool operator==(const Standing&) const = default;
};

/// A tree that is kept beside the chosen one.
struct Alternative {
    Splits splits;
    Standing standing;
    std::vector<Node> leaves; ///< in order of index
};

/// How a small tree was found.
struct SearchRecord {
    InductionOptions options;
    std::size_t leaves = 0; ///< the limit, given or chosen
    std::size_t minLeaf = 1;
    std::size_t taughtRows = 0;
    bool stopped = false;
    std::optional<double> fidelity; ///< of a summary, on the held-out rows
    Standing standing;
    std::vector<Alternative> alternatives;
};

} // namespace indt
