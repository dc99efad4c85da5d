#pragma once

#include "workflow/inducing.h"

#include <variant>

// Changing a small tree by hand. The leaves always answer from the training rows, as the search's do.
namespace indt {

struct Edit {
    /// The node asks this. A leaf gets two leaves, and a split keeps its branches.
    struct Ask {
        Condition condition;
    };
    /// The same with the best test of this feature, or of any.
    struct AskBest {
        std::optional<int> feature;
    };
    /// The split keeps its column, and takes this threshold as it is typed.
    struct TypeThreshold {
        std::string text;
    };
    struct Prune {};
    /// Also pins the splits above it, so that it keeps its rows.
    struct Pin {};
    /// Also frees the nodes below it.
    struct Unpin {};

    NodeIndex node = 1;
    std::variant<Ask, AskBest, TypeThreshold, Prune, Pin, Unpin> change;
};

struct EditedTree {
    Induction found;
    std::size_t tree = 0;       ///< its place among the trees
    std::size_t lostSplits = 0; ///< below the node, which were left too few rows
    /// It was a summary from a file, which lacks the forest, and so its leaves now answer from the target.
    bool leftItsForest = false;
};

/// The changed tree stands first, in place of any edited one, and the search's own trees stay. Throws, with the reason,
/// if the node or a pin below it would be left too few rows.
EditedTree editTree(const Induction& found, std::size_t tree, const Edit& edit, const JobControl& control = {});

} // namespace indt
