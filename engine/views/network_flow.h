#pragma once

#include "implicit/node_readings.h"
#include "views/tree_pair.h"

namespace indt {

/// One node's way from its coordinate through the three networks, beside what the original tree has there.
struct NetworkFlow {
    /// What a network's outputs are.
    enum class Answer { Number, Choice, Bits };

    struct Lane {
        NetworkTrace trace;
        siren::Doubles wanted; ///< empty if the original node does not train this network
        Answer answer = Answer::Number;
        std::string reading; ///< the outputs in words
        std::string decoded; ///< empty if decoding does not read this network here
        std::string truth;   ///< empty if `wanted` is
        bool right = false;
    };

    NodeIndex index = 1;
    std::string coordinate;
    std::vector<std::string> remarks; ///< on its page, and the like
    PerHead<Lane> lanes;
};

/// The pair must have its networks, and the node must be one of its comparison.
NetworkFlow flowOf(const TreePair& pair, const NodePair& node);

/// The column that an output of the feature network stands for, or "(leaf)".
std::string nameOf(const Codec::Choice& choice, const Schema& schema);

} // namespace indt
