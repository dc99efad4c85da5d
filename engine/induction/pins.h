#pragma once

#include "tree/condition.h"

#include <set>

namespace indt {

/// The nodes that a search must keep as they are, at their indices. The splits above them are free unless they are
/// pinned too, but must stay splits, and their branches cannot change places.
struct Pins {
    Splits tests;
    std::set<NodeIndex> leaves;

    bool empty() const { return tests.empty() && leaves.empty(); }
    bool has(NodeIndex node) const { return tests.contains(node) || leaves.contains(node); }
    /// Whether it has a pinned test, or any pin below it.
    bool mustSplit(NodeIndex node) const;
    /// Whether it and every node above it have pinned tests, so that no search can change which rows it parts.
    bool fixesRowsOf(NodeIndex node) const;
    /// Every node that must split.
    std::set<NodeIndex> neededSplits() const;
    /// Ascending.
    std::set<NodeIndex> nodes() const;
};

} // namespace indt
