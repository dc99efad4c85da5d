#pragma once

#include "explaining/quadrature.h"
#include "tree/packed_forest.h"

// The sums of `shapley_reference.h` in one pass over a tree, with SIMD.
//
// At each point t, a path has the product c of F = z (1 - t) + o t over its features. That is passed down, and the sum
// H of value × c over the leaves is passed up. A leaf gives feature i the integral of value × c × G, where
// G = (o - z) / F. G is 0 before the feature's first test, so each edge that tests it adds H times its own change of G.
// While the row follows a feature's edges, G = (1 - z) / F. Once it has strayed, G = -1 / (1 - t) for good.
namespace indt {

struct ShapleySplit {
    std::uint32_t position = 0;
    /// The node below the nearest edge above it that tests the same feature, or else the root.
    std::uint32_t earlier = 0;
};

/// What the kernels read of one tree.
struct ShapleyTree {
    const PackedForest& forest;
    std::span<const PackedNode> nodes;
    std::span<const double> numbers;      ///< a split's left share, or what a leaf adds
    std::span<const ShapleySplit> splits; ///< in the order of the nodes
    const Quadrature& rule;
    std::size_t depth = 0;
};

/// Room that one thread's calls use again.
struct ShapleyRoom {
    /// A feature on the way to the present node.
    struct OnPath {
        double share = 1;                  ///< z
        const double* following = nullptr; ///< o, for each row; null before the first test
    };

    std::vector<OnPath> features; ///< for a block, as many as the schema has
    std::vector<double> stack;
};

/// Adds a tree's contributions for the first `rows` rows of a block, with rows in the lanes. `sums` has `blockRows`
/// places for each feature, of which those behind the rows' hold nothing of use.
void addBlockContributions(const ShapleyTree& tree, std::span<const std::int64_t> keys, std::size_t rows,
                           ShapleyRoom& room, std::span<double> sums);

/// The same for a block's first row alone, with the points in the lanes. `sums` has a place for each feature.
void addRowContributions(const ShapleyTree& tree, std::span<const std::int64_t> keys, ShapleyRoom& room,
                         std::span<double> sums);

} // namespace indt
