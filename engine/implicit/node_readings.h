#pragma once

#include "base/job_control.h"
#include "implicit/page_task.h"

// What a tree's networks say at its nodes, for the window.
namespace indt {

struct NodeReading {
    std::vector<double> featureProbabilities; ///< per `Codec::choices`
    std::vector<double> classProbabilities;   ///< empty for regression
};

NodeReading readNode(const Pages& networks, const Codec& codec, NodeIndex index);

/// The networks' loss at each node of the tree that they should hold.
std::vector<double> nodeLosses(const Pages& networks, const Codec& codec, const Tree& original,
                               const PerHead<double>& lossWeights, const JobControl& control = {});

} // namespace indt
