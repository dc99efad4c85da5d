#pragma once

#include "compare/tree_comparison.h"

#include <QRectF>

#include <unordered_set>

namespace indt::ui {

enum class Direction {
    Down,
    Right,
    Compact ///< as a flow chart from the top left: one branch of a split goes to the right, and the other down
};

/// The nodes whose children are shown.
using OpenNodes = std::unordered_set<NodeIndex>;

struct TreeLayout {
    struct Place {
        const NodePair* node = nullptr;
        int parent = Node::none; ///< these two are positions among the places
        int left = Node::none;
        QRectF box;

        bool collapsed() const { return left == Node::none && node->left != Node::none; }
    };

    std::vector<Place> places; ///< in order of index
    QRectF bounds;             ///< with a margin

    const Place* find(NodeIndex index) const;
};

/// A tidy layout: each parent is centred over its children, and subtrees are as close as their outlines allow. A
/// compact one comes as near as it can to `shape`, its width over its height.
TreeLayout layOut(const TreeComparison& comparison, const OpenNodes& open, QSizeF box, Direction direction,
                  double shape = 1);

} // namespace indt::ui
