#pragma once

#include "compare/tree_comparison.h"

namespace indt {

struct NodeError {
    NodeStatus status = NodeStatus::Exact;
    std::uint32_t rerouted = 0;
};

/// A tree in a unit square, with no more detail than a hundred pixels can show, however large it is.
struct Thumbnail {
    struct Point {
        float x = 0;
        float y = 0;
    };
    struct Edge {
        Point from;
        Point to;
    };
    struct Mark {
        Point point;
        NodeError error;
    };

    std::vector<Edge> edges;
    /// Every node of a fine thumbnail. Otherwise the worst of the wrong nodes in each small patch.
    std::vector<Mark> marks;
    bool fine = true;
};

/// Leaves are evenly spaced in order, and a split is above the middle of its own. There is an error for each node.
Thumbnail thumbnailOf(const Tree& tree, std::span<const NodeError> errors);

} // namespace indt
