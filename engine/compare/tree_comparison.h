#pragma once

#include "tree/row_counts.h"

#include <array>

namespace indt {

enum Side : std::size_t { Original, Reconstructed };
inline constexpr std::array sides{Original, Reconstructed};
template <class T>
using PerSide = std::array<T, 2>;

constexpr const char* nameOf(Side side) {
    return side == Original ? "original" : "reconstructed";
}

/// In order of gravity.
enum class NodeStatus { Exact, Moved, Rerouting, WrongClass, Extra, Missing, WrongFeature };

std::string_view describe(NodeStatus status, LeafKind leaves, bool leaf);

/// One index, in either tree or both.
struct NodePair {
    NodeIndex index = 1;
    PerSide<int> position{Node::none, Node::none}; ///< within each tree
    int left = Node::none;                         ///< within the comparison; the right child follows it
    NodeStatus status = NodeStatus::Exact;
    std::size_t arriving = 0; ///< rows that reach this node in both trees
    std::size_t rerouted = 0; ///< those of them that the trees then treat differently
    double drift = 0;         ///< how far the threshold or leaf value moved, in standard deviations
    PerSide<RowCounts> counts;
};

struct TreeComparison {
    std::vector<NodePair> nodes; ///< in order of index
    std::size_t exactNodes = 0;
    std::size_t reroutedRows = 0; ///< each row counts once, at the node where the trees part

    const NodePair* find(NodeIndex index) const;
};

TreeComparison compareTrees(const Tree& original, const Tree& reconstructed, const LabelledRows& data,
                            const JobControl& control = {});

/// The original's nodes that the reconstruction has too, at the same index and with the same content.
std::size_t countExactNodes(const Tree& original, const Tree& reconstructed);

/// `compareTrees`' rerouted rows alone, which is much quicker.
std::size_t countReroutedRows(const Tree& original, const Tree& reconstructed, const LabelledRows& data,
                              const JobControl& control = {});

/// The root mean square drift of the numeric thresholds that both forests have at the same node and on the same column.
/// NaN if there is none.
double thresholdError(const Forest& original, const Forest& reconstructed, const Schema& schema);

/// Classes must be equal; values may differ by 0.1% of the target's standard deviation.
bool predictAlike(const Schema& schema, double a, double b);
/// The same for what two leaves hold.
bool leavesAlike(const Schema& schema, double a, double b);

} // namespace indt
