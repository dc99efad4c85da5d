#pragma once

#include "base/job_control.h"
#include "implicit/implicit_forest.h"

// What a tree's networks say at its nodes, for the window.
namespace indt {

struct NodeReading {
    std::vector<double> featureProbabilities; ///< per `Codec::choices`
    std::vector<double> classProbabilities;   ///< empty for regression
};

NodeReading readNode(const Pages& networks, const Codec& codec, NodeIndex index);

/// One node's way through one network, for its first word.
struct NetworkTrace {
    std::vector<float> inputs;
    std::array<siren::Doubles, 2> layers;
    siren::Doubles outputs; ///< probabilities, where the network chooses among classes
};

NetworkTrace traceNetwork(const Pages& networks, const Codec& codec, Head head, NodeIndex index);
/// The outputs that the network is trained towards at a node. Empty if it has no part in that node.
siren::Doubles wantedOutputs(const Codec& codec, Head head, const Node& node);

/// The networks' loss at each node of the tree that they should hold.
std::vector<double> nodeLosses(const Pages& networks, const Codec& codec, const Tree& original,
                               const PerHead<double>& lossWeights, const JobControl& control = {});

} // namespace indt
