#pragma once

#include "tree/test.h"

#include <algorithm>
#include <bit>

namespace indt {

/// Jankowski's breadth-first index: the root is 1, and the children of i are 2i (test true) and 2i + 1.
using NodeIndex = std::uint64_t;

constexpr int depthOf(NodeIndex index) {
    return static_cast<int>(std::bit_width(index)) - 1;
}

/// Whether `index` is `top` or lies below it.
constexpr bool isUnder(NodeIndex index, NodeIndex top) {
    return index >= top && index >> static_cast<unsigned>(depthOf(index) - depthOf(top)) == top;
}

/// A class's probability in a leaf.
struct Share {
    std::uint32_t label = 0;
    double probability = 0;

    bool operator==(const Share&) const = default;
};

struct Node {
    static constexpr int none = -1;

    NodeIndex index = 1;
    Test test;                 ///< of a split
    int left = none;           ///< position in the tree; the right child follows it
    double value = 0;          ///< a leaf's class number or value
    double gain = 0;           ///< known only for splits that were grown here
    double cover = 0;          ///< the weight of the rows that trained it, or 0 if that is not known
    std::vector<Share> shares; ///< a leaf's probabilities that are not zero, by class, if its kind has any

    bool isLeaf() const { return test.kind() == Test::Kind::None; }
    std::uint32_t label() const { return static_cast<std::uint32_t>(value); }
    /// A split's cut or a leaf's value, for code that measures or stores both alike.
    double number() const { return isLeaf() ? value : test.cut(); }
};

/// The inverse of `Node::number`. A split keeps its feature and its side for missing cells.
void setNumber(Node& node, double number, const Schema& schema);

/// Whether two nodes hold the same test or the same answer.
bool sameContent(const Node& a, const Node& b);

/// A binary tree, its nodes in order of index.
class Tree {
public:
    Tree() : nodes_(1) {}
    /// Takes nodes in any order and links them. Throws unless every split has both children and every node a parent.
    explicit Tree(std::vector<Node> nodes);

    const std::vector<Node>& nodes() const { return nodes_; }
    std::size_t size() const { return nodes_.size(); }
    std::size_t leaves() const { return (nodes_.size() + 1) / 2; }
    int depth() const { return depthOf(nodes_.back().index); }
    std::size_t bytes() const;
    const Node* find(NodeIndex index) const;

    /// The child of a split to which a row goes.
    const Node& next(const Node& split, const Schema& schema, const Matrix& features, std::size_t row) const {
        const int feature = split.test.feature();
        const bool left = split.test.passes(features.at(row, feature), schema.features[feature]);
        return nodes_[split.left + (left ? 0 : 1)];
    }

    const Node& leafOf(const Schema& schema, const Matrix& features, std::size_t row) const {
        const Node* node = nodes_.data();
        while (!node->isLeaf())
            node = &next(*node, schema, features, row);
        return *node;
    }

    std::size_t positionOf(const Node& node) const { return static_cast<std::size_t>(&node - nodes_.data()); }

private:
    std::vector<Node> nodes_;
};

using Forest = std::vector<Tree>;

/// Of linked nodes in which some splits have been made leaves, those that still belong to the tree.
std::vector<Node> reachedFromRoot(std::span<const Node> nodes);

bool sameTree(const Tree& a, const Tree& b);
/// Each node's index and feature. Trees with equal outlines differ at most in thresholds and leaves.
std::vector<std::pair<NodeIndex, int>> outlineOf(const Tree& tree);
int depthOf(const Forest& forest);
std::size_t nodeCount(std::span<const Tree> forest);
bool anyTreeTests(const Forest& forest, int feature);
/// Numbers the later features down by one, once a feature that no tree tests has gone.
void renumberWithout(Forest& forest, int gone);

} // namespace indt
