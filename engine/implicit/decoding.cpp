#include "implicit/decoding.h"

#include "base/thread_pool.h"
#include "data/limits.h"
#include "siren/kernels.h"
#include "tree/prediction.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

using siren::Doubles;

constexpr std::size_t nodesAtOnce = 512;

class Reader {
public:
    Reader(const siren::Network& network, const Codec& codec)
        : shape_(network.shape), weights_(siren::widened(network.weights)), codec_(codec) {}

    void read(std::span<const NodeIndex> indices) {
        std::vector<float> inputs;
        for (const NodeIndex index : indices)
            codec_.appendCoordinate(index, inputs);
        outputs_ = siren::forwardInDouble(shape_, weights_, inputs);
    }

    std::span<const double> at(std::size_t sample) const {
        return {&outputs_[sample * shape_.outputs], shape_.outputs};
    }

private:
    siren::Shape shape_;
    Doubles weights_;
    const Codec& codec_;
    Doubles outputs_;
};

const Codec::Choice& likeliestChoice(const Codec& codec, std::span<const double> logits) {
    const std::vector<Codec::Choice>& choices = codec.choices();
    std::size_t best = choices.size() - 1;
    for (std::size_t choice = best; choice-- > 0;)
        if (choices[choice].possible && logits[choice] >= logits[best])
            best = choice;
    return choices[best];
}

DecodedTree decodeShape(const siren::Network& network, const Codec& codec, std::vector<Node>& nodes,
                        const JobControl& control) {
    DecodedTree decoded;
    Reader reader(network, codec);
    std::vector<NodeIndex> indices;
    for (std::size_t first = 0;
         first < nodes.size() && depthOf(nodes[first].index) < codec.depth() && !decoded.hitBudget;
         first += indices.size()) {
        control.throwIfStopped();
        indices.clear();
        for (std::size_t at = first; at < std::min(nodes.size(), first + nodesAtOnce); ++at)
            if (depthOf(nodes[at].index) < codec.depth())
                indices.push_back(nodes[at].index);
        reader.read(indices);
        for (std::size_t sample = 0; sample < indices.size(); ++sample) {
            const Codec::Choice& choice = likeliestChoice(codec, reader.at(sample));
            if (choice.feature == Node::none)
                continue;
            decoded.hitBudget = nodes.size() + 2 > nodeBudget(network.shape.width);
            if (decoded.hitBudget)
                break;
            nodes[first + sample].feature = choice.feature;
            nodes[first + sample].missingLeft = choice.missingLeft;
            nodes.insert(nodes.end(), {Node{2 * indices[sample]}, Node{2 * indices[sample] + 1}});
        }
    }
    return decoded;
}

void fillContent(Node& node, std::span<const double> output, const Codec& codec) {
    const Schema& schema = codec.schema();
    if (!node.isLeaf()) {
        node.value = codec.thresholdCode(node.feature).decode(output[0]);
    } else if (schema.task == Task::Regression) {
        node.value = codec.leafCode().decode(output[0]);
    } else if (schema.vote == Vote::Majority) {
        node.value = static_cast<double>(likeliestClass(output));
    } else {
        for (const double probability : output)
            node.shares.push_back(codec.leafCode().decode(probability));
        node.value = static_cast<double>(likeliestClass(node.shares));
    }
}

void decodeContent(Head head, const siren::Network& network, const Codec& codec, std::vector<Node>& nodes,
                   const JobControl& control) {
    Reader reader(network, codec);
    for (auto next = nodes.begin(); next != nodes.end();) {
        control.throwIfStopped();
        std::vector<Node*> chosen;
        std::vector<NodeIndex> indices;
        for (; next != nodes.end() && chosen.size() < nodesAtOnce; ++next)
            if (next->isLeaf() == (head == LeafHead)) {
                chosen.push_back(&*next);
                indices.push_back(next->index);
            }
        reader.read(indices);
        for (std::size_t sample = 0; sample < chosen.size(); ++sample)
            fillContent(*chosen[sample], reader.at(sample), codec);
    }
}

std::vector<double> softmax(std::span<const double> logits) {
    const double top = *std::max_element(logits.begin(), logits.end());
    std::vector<double> odds;
    for (const double logit : logits)
        odds.push_back(std::exp(logit - top));
    const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
    for (double& odd : odds)
        odd /= sum;
    return odds;
}

double surprise(double probability) {
    return -std::log(std::max(probability, 1e-300)) + 0.0;
}

double contentLoss(const Node& node, std::span<const double> output, const Codec& codec) {
    if (node.isLeaf() && codec.objective(LeafHead) == siren::Objective::CrossEntropy)
        return surprise(softmax(output)[static_cast<std::size_t>(node.value)]);
    const ValueCode& code = node.isLeaf() ? codec.leafCode() : codec.thresholdCode(node.feature);
    double loss = 0;
    for (std::size_t i = 0; i < output.size(); ++i)
        loss += std::pow(output[i] - code.encode(node.shares.empty() ? node.value : node.shares[i]), 2);
    return loss;
}

} // namespace

std::size_t nodeBudget(std::size_t width) {
    return std::clamp<std::size_t>(4 * width * width, 4096, limits::treeNodes);
}

DecodedTree decodeTree(const NetworkSet& networks, const Codec& codec, const JobControl& control) {
    std::vector<Node> nodes(1);
    DecodedTree decoded = decodeShape(networks[FeatureHead], codec, nodes, control);
    for (const Head head : {ThresholdHead, LeafHead})
        decodeContent(head, networks[head], codec, nodes, control);
    decoded.tree = Tree(std::move(nodes));
    return decoded;
}

DecodedForest decodeForest(const ImplicitForest& model, const Schema& schema, int threads, const JobControl& control) {
    const Codec codec = model.codec(schema);
    Forest trees(model.size());
    std::atomic<std::size_t> overBudget = 0;
    ThreadPool(threads, trees.size()).forEach(trees.size(), [&](std::size_t tree, std::size_t worker) {
        control.throwIfStopped();
        if (worker == 0)
            control.report("Decoding trees", static_cast<double>(tree) / static_cast<double>(trees.size()));
        DecodedTree decoded = decodeTree(*model.networksOf(tree), codec, control);
        trees[tree] = std::move(decoded.tree);
        overBudget += decoded.hitBudget ? 1 : 0;
    });
    return {std::move(trees), overBudget};
}

std::vector<NodeReading> readNodes(const NetworkSet& networks, const Codec& codec, std::span<const NodeIndex> indices,
                                   const Tree& original, const PerHead<double>& lossWeights) {
    PerHead<Reader> readers{
        {{networks[FeatureHead], codec}, {networks[ThresholdHead], codec}, {networks[LeafHead], codec}}};
    for (Reader& reader : readers)
        reader.read(indices);
    std::vector<NodeReading> readings(indices.size());
    for (std::size_t sample = 0; sample < indices.size(); ++sample) {
        NodeReading& reading = readings[sample];
        reading.featureProbabilities = softmax(readers[FeatureHead].at(sample));
        if (codec.objective(LeafHead) == siren::Objective::CrossEntropy) {
            reading.classProbabilities = softmax(readers[LeafHead].at(sample));
        } else if (codec.schema().hasSoftLeaves()) {
            for (const double output : readers[LeafHead].at(sample))
                reading.classProbabilities.push_back(codec.leafCode().decode(output));
        }
        if (const Node* node = original.find(indices[sample])) {
            const Head content = node->isLeaf() ? LeafHead : ThresholdHead;
            reading.loss = lossWeights[FeatureHead] * surprise(reading.featureProbabilities[codec.labelOf(*node)]) +
                           lossWeights[content] * contentLoss(*node, readers[content].at(sample), codec);
        }
    }
    return readings;
}

} // namespace indt
