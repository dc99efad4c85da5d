#include "implicit/node_readings.h"

#include "implicit/decoding.h"
#include "implicit/head_reader.h"
#include "siren/reference.h"
#include "tree/ensemble.h"
#include "tree/shares.h"

#include <algorithm>

namespace indt {
namespace {

std::vector<double> softmax(std::span<const double> logits) {
    std::vector<double> odds(logits.begin(), logits.end());
    applySoftmax(odds);
    return odds;
}

double surprise(std::span<const double> logits, std::size_t label) {
    return -std::log(std::max(softmax(logits)[label], 1e-300)) + 0.0;
}

double wordLoss(const Word& word, std::span<const double> outputs) {
    if (outputs.size() == 1)
        return std::pow(outputs[0] - word.centre(), 2);
    std::vector<float> targets;
    word.appendTargets(outputs.size(), targets);
    double loss = 0;
    for (std::size_t bit = 0; bit < outputs.size(); ++bit)
        loss += std::pow(siren::shortfall<double>(outputs[bit], targets[bit]), 2);
    return loss;
}

double unspeltLoss(const Node& node, std::span<const double> outputs, const Codec& codec) {
    if (!node.isLeaf() || codec.schema().hasValueLeaves())
        return std::pow(outputs[0] - codec.valueCode(node).encode(node.number()), 2);
    if (codec.objective(LeafHead) == siren::Objective::CrossEntropy)
        return surprise(outputs, node.label());
    const std::vector<double> wanted = codec.outputsPerClass(node);
    double loss = 0;
    for (std::size_t label = 0; label < outputs.size(); ++label)
        loss += std::pow(outputs[label] - wanted[label], 2);
    return loss;
}

} // namespace

NodeReading readNode(const Pages& networks, const Codec& codec, NodeIndex index) {
    const auto probabilitiesAt = [&](Head head) {
        const std::array address{Address{index}};
        std::vector<double> probabilities;
        HeadReader(networks, head, codec).read(address, {}, [&](std::size_t, std::span<const double> logits) {
            probabilities = softmax(logits);
        });
        return probabilities;
    };
    NodeReading reading{probabilitiesAt(FeatureHead)};
    if (codec.objective(LeafHead) == siren::Objective::CrossEntropy) {
        reading.classProbabilities = probabilitiesAt(LeafHead);
    } else if (codec.schema().hasProbabilities()) {
        Node leaf{index};
        decodeContents(networks, codec, {&leaf, 1});
        reading.classProbabilities = probabilitiesOf(leaf, codec.schema().classes.size());
    }
    return reading;
}

NetworkTrace traceNetwork(const Pages& networks, const Codec& codec, Head head, NodeIndex index) {
    const Address address{index};
    const siren::Network& network = networks[address.page(networks.size())][head];
    const siren::Doubles weights = siren::widened(network.weights);
    NetworkTrace trace;
    codec.appendInputs(head, address, trace.inputs);
    trace.layers = siren::reference::activations(network.shape, weights, trace.inputs);
    trace.outputs = siren::reference::forward(network.shape, weights, trace.inputs);
    if (codec.objective(head) == siren::Objective::CrossEntropy)
        applySoftmax(trace.outputs);
    return trace;
}

siren::Doubles wantedOutputs(const Codec& codec, Head head, const Node& node) {
    if (head != FeatureHead && head != contentHeadOf(node))
        return {};
    if (codec.speaksWords(head)) {
        std::vector<Word> words;
        appendWords(node, codec.schema(), codec.spec(), words);
        std::vector<float> targets;
        words.front().appendTargets(codec.shape(head).outputs, targets);
        return siren::widened(targets);
    }
    const std::size_t outputs = codec.shape(head).outputs;
    if (codec.objective(head) == siren::Objective::CrossEntropy) {
        siren::Doubles certainty(outputs);
        certainty[head == FeatureHead ? codec.labelOf(node) : node.label()] = 1;
        return certainty;
    }
    if (head == LeafHead && codec.schema().hasProbabilities())
        return codec.outputsPerClass(node);
    return {codec.valueCode(node).encode(node.number())};
}

std::vector<double> nodeLosses(const Pages& networks, const Codec& codec, const Tree& original,
                               const PerHead<double>& lossWeights, const JobControl& control) {
    std::vector<double> losses(original.size());
    for (const Head head : heads) {
        const bool spelt = codec.speaksWords(head);
        std::vector<Address> addresses;
        std::vector<const Node*> owners;
        std::vector<Word> words;
        for (const Node& node : original.nodes()) {
            if (head != FeatureHead && head != contentHeadOf(node))
                continue;
            if (spelt)
                appendWords(node, codec.schema(), codec.spec(), words);
            owners.resize(spelt ? words.size() : owners.size() + 1, &node);
            for (std::uint32_t place = 0; addresses.size() < owners.size(); ++place)
                addresses.push_back({node.index, place});
        }
        HeadReader(networks, head, codec)
            .read(addresses, control, [&](std::size_t at, std::span<const double> outputs) {
                const Node& node = *owners[at];
                const double loss = head == FeatureHead ? surprise(outputs, codec.labelOf(node))
                                    : spelt             ? wordLoss(words[at], outputs)
                                                        : unspeltLoss(node, outputs, codec);
                losses[original.positionOf(node)] += lossWeights[head] * loss;
            });
    }
    return losses;
}

} // namespace indt
