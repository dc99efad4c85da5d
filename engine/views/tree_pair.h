#pragma once

#include "run/run.h"

namespace indt {

/// Which rows a view counts.
enum class RowScope { All, Training, HeldOut };

Rows rowsIn(const TrainedForest& forest, RowScope scope);
/// "training row".
const char* rowNoun(RowScope scope);
/// "768 rows", "614 training rows".
std::string countedRows(std::size_t count, RowScope scope);

/// A forest's networks at one moment of a fit. Without a model there is only the forest.
struct FitState {
    std::shared_ptr<const TrainedForest> forest;
    std::shared_ptr<const ImplicitForest> model;
    PerHead<double> lossWeights{1, 1, 1};
    std::shared_ptr<const DecodedForest> decoded; ///< the model's trees, where a run already has them
};

/// The end of the run's fit.
FitState lastMoment(const Run& run);

enum class PairKind {
    Alone, ///< one tree, on both sides
    Reconstruction,
    TwoTrees
};

/// Two trees on one forest's data, and how they differ.
struct TreePair {
    FitState moment;
    PairKind kind = PairKind::Alone;
    PerSide<Tree> trees;
    PerSide<std::string> titles;
    PerSide<std::size_t> places{};         ///< in the forest, of the trees that these stand for
    std::shared_ptr<const Pages> networks; ///< that the second tree was decoded from, if they are at hand
    std::optional<std::size_t> outcome;    ///< of two classes, the one whose rate a leaf gives
    bool isToRead = false; ///< a small tree alone, whose leaves say their own probability before their class
    std::set<NodeIndex> pinned;
    std::string subtitle; ///< in place of the first tree's size and rows

    RowScope scope = RowScope::All;
    std::size_t rows = 0;
    TreeComparison comparison;
    std::pair<double, double> leafRange; ///< the least and the greatest value, or rate, of the first tree's leaves
    std::vector<int> leafDigits;         ///< per node of the first tree
    std::vector<double> losses;          ///< per node of the comparison; empty without networks
    /// For two fits of one tree: each side's tree beside the original, which its colours and remarks come from.
    PerSide<std::shared_ptr<const TreePair>> audits;

    bool showsRates() const { return isToRead && outcome; }
    const Schema& schema() const { return moment.forest->schema; }
    /// The depth that the coordinates are written for.
    int coordinateDepth() const {
        return std::max(depthOf(moment.forest->trees), depthOf(comparison.nodes.back().index));
    }
    /// Those that the networks read.
    Coordinates coordinates() const { return moment.model ? moment.model->spec.coordinates : Coordinates::Binary; }
    /// The digits that tell a node from its other side, and a leaf from the other leaves.
    int digitsAt(const NodePair& pair) const;
    /// Null where that side has no such node.
    const Node* nodeOf(const NodePair& pair, Side side) const {
        return pair.position[side] == Node::none ? nullptr : &trees[side].nodes()[pair.position[side]];
    }
};

/// A tree beside what its networks decode to. For a meta-model, `step` shows them after so many gradient steps.
TreePair reconstructionPair(const FitState& moment, std::size_t tree, std::optional<int> step = {},
                            const JobControl& control = {});
/// A tree of a shared model beside the tree that lies `share` of the way to another's code.
TreePair walkingPair(const FitState& moment, std::size_t from, std::size_t to, double share,
                     const JobControl& control = {});
/// What two fits of one forest make of a tree. Their audits are measured on these rows.
TreePair pairOfFits(const PerSide<FitState>& fits, const PerSide<std::string>& titles, std::size_t tree, RowScope scope,
                    const JobControl& control = {});
/// Routes the rows through both trees, and fills in the rest of the pair.
TreePair measured(TreePair pair, RowScope scope, const JobControl& control = {});

/// The nodes that differ, the most damaging first.
std::vector<NodeIndex> errorsByDamage(const TreeComparison& comparison);

/// A leaf's probability of the pair's outcome.
double rateAt(const Node& leaf, const TreePair& pair);

/// A run of that side's tree alone, to export.
Run runOfTree(const TreePair& pair, Side side);

/// Where one row ends in each tree.
struct RowPath {
    PerSide<NodeIndex> leaves{};
    std::optional<NodeIndex> parting; ///< the last shared node, if the trees treat the row differently
};

RowPath pathOf(const TreePair& pair, const Matrix& features, Row row);

} // namespace indt
