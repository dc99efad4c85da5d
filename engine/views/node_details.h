#pragma once

#include "views/network_flow.h"

namespace indt {

struct NamedShare {
    std::string name;
    double share = 0;
};

/// The largest first, and no more than `most`.
std::vector<NamedShare> largestShares(std::vector<NamedShare> shares, std::size_t most);

/// One column's values among the rows that reach a node.
struct Histogram {
    std::size_t feature = 0;
    double low = 0; ///< the bars cover this range evenly; categories count from 0, a unit each
    double high = 1;
    std::vector<std::string> categories;        ///< a name per bar; none for numbers
    std::vector<std::vector<std::size_t>> bars; ///< rows per bar and class; regression has one class
    PerSide<std::optional<double>> marks;       ///< a threshold, the middle of a category's bar, or a set's end
    std::size_t rows = 0;
    std::size_t missing = 0;
    std::size_t between = 0; ///< rows that the two tests on this column send different ways
};

struct NodeDetails {
    std::shared_ptr<const TreePair> pair;
    NodePair node;
    std::vector<std::string> path;
    std::optional<double> loss;
    std::vector<NamedShare> featureProbabilities; ///< both empty without networks
    std::vector<NamedShare> classProbabilities;
    std::optional<NetworkFlow> flow; ///< none without networks
    Histogram histogram;
};

/// The pair must have a node of this index.
NodeDetails detailsOf(const std::shared_ptr<const TreePair>& pair, NodeIndex index, const JobControl& control = {});

/// Rows, with what two trees or two forests predict for them.
struct RowList {
    std::shared_ptr<const TrainedForest> forest;
    Rows rows;
    PerSide<std::vector<double>> predictions;
    bool ofTrees = false; ///< the predictions are what leaves hold
};

/// The rows that either tree sends through the node.
RowList rowsAt(const TreePair& pair, NodeIndex index, const JobControl& control = {});
/// The rows that the two trees treat differently.
RowList reroutedRows(const TreePair& pair, const JobControl& control = {});

} // namespace indt
