#include "tree/shares.h"

#include "tree/ensemble.h"

namespace indt {

std::uint32_t stepsIn(double probability) {
    return static_cast<std::uint32_t>(std::lround(probability * probabilitySteps));
}

void setShares(Node& leaf, std::span<const double> probabilities) {
    leaf.shares.clear();
    for (std::uint32_t label = 0; label < probabilities.size(); ++label)
        if (probabilities[label] > 0 && stepsIn(probabilities[label]) > 0)
            leaf.shares.push_back({label, probabilityOf(stepsIn(probabilities[label]))});
    leaf.value = likeliestLabel(leaf.shares);
}

bool hasWholeSteps(const Tree& tree) {
    for (const Node& node : tree.nodes())
        for (const Share& share : node.shares)
            if (share.probability != probabilityOf(stepsIn(share.probability)))
                return false;
    return true;
}

Tree withWholeSteps(const Tree& tree) {
    std::vector<Node> nodes = tree.nodes();
    for (Node& node : nodes) {
        for (Share& share : node.shares)
            share.probability = probabilityOf(stepsIn(share.probability));
        std::erase_if(node.shares, [](const Share& share) { return share.probability == 0; });
    }
    return Tree(std::move(nodes));
}

Tree withRowShares(const Tree& tree, const LabelledRows& data, const JobControl& control) {
    const std::vector<RowCounts> counts = countRows(tree, data, control);
    std::vector<Node> nodes = tree.nodes();
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        Node& node = nodes[at];
        if (!node.isLeaf())
            continue;
        node.shares.clear();
        for (std::uint32_t label = 0; label < counts[at].byClass.size(); ++label)
            if (const double weight = counts[at].byClass[label]; weight > 0)
                node.shares.push_back({label, weight / counts[at].weight});
        if (node.shares.empty())
            node.shares.push_back({node.label(), 1});
    }
    return Tree(std::move(nodes));
}

std::uint32_t likeliestLabel(std::span<const Share> shares) {
    Share best;
    for (const Share& share : shares)
        if (share.probability > best.probability + softTieMargin)
            best = share;
    return best.label;
}

std::vector<double> probabilitiesOf(const Node& leaf, std::size_t classes) {
    std::vector<double> probabilities(classes);
    for (const Share& share : leaf.shares)
        probabilities[share.label] = share.probability;
    return probabilities;
}

} // namespace indt
