#pragma once

#include "implicit/head_reader.h"

// Trees from weights and the schema alone, in double. No original tree is in reach of this code.
namespace indt {

struct DecodedTree {
    Tree tree;
    bool hitBudget = false; ///< the networks describe more nodes, and the rest was cut to leaves
};

/// The most nodes that decoding makes: more than so many pages can hold exactly.
std::size_t nodeBudget(const NetworkSpec& spec, std::size_t pages);

/// Where decoding gets its outputs: from a tree's networks, or from whatever stands in for them.
struct OutputSource {
    using Reader = std::function<void(std::span<const Address>, const HeadReader::Visitor&)>;

    std::function<Reader(Head)> readerOf;
    /// Half-trained networks may describe a tree without end, so decoding stops at these.
    std::size_t mostNodes = 0;
    std::size_t mostFurtherWords = 0; ///< of one head, beyond each node's first
};

DecodedTree decodeTree(const OutputSource& source, const Codec& codec);
DecodedTree decodeTree(const Pages& networks, const Codec& codec, const JobControl& control = {});
/// A tree without networks is one leaf.
DecodedTree decodeTree(const ImplicitForest& model, std::size_t tree, const Codec& codec,
                       const JobControl& control = {});

/// What the networks say at one index, whether or not the decoded tree reaches it.
Node decodeNode(const Pages& networks, const Codec& codec, NodeIndex index);

struct DecodedForest {
    Forest trees;
    std::size_t overBudget = 0;
};

/// `known` is empty, or has a place per tree with those that have been decoded from this model already.
DecodedForest decodeForest(const ImplicitForest& model, const Schema& schema, int threads,
                           const JobControl& control = {}, std::vector<std::optional<DecodedTree>> known = {});

/// Gives each node's threshold or answer, as its feature says. False if some list had to be cut short.
bool decodeContents(const Pages& networks, const Codec& codec, std::span<Node> nodes, const JobControl& control = {});

} // namespace indt
