#pragma once

#include "implicit/implicit_forest.h"

// Trees from weights and the schema alone, in double. No original tree is in reach of this code.
namespace indt {

struct DecodedTree {
    Tree tree;
    bool hitBudget = false; ///< the networks describe more nodes, and the rest was cut to leaves
};

/// The most nodes that decoding makes: more than networks of this width can hold exactly.
std::size_t nodeBudget(std::size_t width);

DecodedTree decodeTree(const NetworkSet& networks, const Codec& codec, const JobControl& control = {});

struct DecodedForest {
    Forest trees;
    std::size_t overBudget = 0;
};

DecodedForest decodeForest(const ImplicitForest& model, const Schema& schema, int threads,
                           const JobControl& control = {});

/// What the networks say at one coordinate, and their loss there against `original` if there is one.
struct NodeReading {
    std::vector<double> featureProbabilities; ///< per `Codec::choices`
    std::vector<double> classProbabilities;   ///< empty for regression
    double loss = 0;
};

std::vector<NodeReading> readNodes(const NetworkSet& networks, const Codec& codec, std::span<const NodeIndex> indices,
                                   const Tree& original, const PerHead<double>& lossWeights);

} // namespace indt
