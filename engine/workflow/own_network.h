#pragma once

#include "run/run.h"

namespace indt {

/// A tree as plain regression, so that any network can stand in for ours.
///
/// A sample is one of a node's words. Its inputs are the node's coordinate and the word's place. Its targets are the
/// outputs of our three networks side by side: 1 for the right choice of feature or class, ±½ for each bit of a word,
/// as a meta-model has them, and 0 wherever nothing is read.
class TreeEncoding {
public:
    struct Samples {
        std::vector<NodeIndex> nodes;
        std::vector<float> inputs;  ///< sample by sample
        std::vector<float> targets; ///< likewise
    };
    /// From inputs, sample by sample, to as many rows of outputs.
    using Network = std::function<std::vector<double>(std::span<const float> inputs)>;

    /// Of the options, the recipe and the coordinates count. The forest must outlive it.
    TreeEncoding(const TrainedForest& forest, const FitOptions& options);

    std::size_t inputs() const { return codec_.shape(FeatureHead).inputs; }
    std::size_t outputs() const { return firstOutput(LeafHead) + codec_.shape(LeafHead).outputs; }
    std::size_t firstOutput(Head head) const;

    Samples samplesOf(const Tree& tree) const;
    DecodedTree decode(const Network& network) const;

private:
    Codec codec_;
};

/// A run of that one tree in place of the forest's. It adds to the total of the tree with that position.
Run withOnlyTree(const TrainedForest& forest, std::size_t position, Tree tree);

} // namespace indt
