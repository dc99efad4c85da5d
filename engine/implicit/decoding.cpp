#include "implicit/decoding.h"

#include "base/thread_pool.h"
#include "data/limits.h"
#include "tree/ensemble.h"
#include "tree/shares.h"

#include <algorithm>

namespace indt {
namespace {

/// More nodes, or words, than one network of this width can hold.
std::size_t roomAtWidth(std::size_t width) {
    return std::max<std::size_t>(4 * width * width, 4'096);
}

const Codec::Choice& likeliestChoice(const Codec& codec, std::span<const double> logits) {
    const std::vector<Codec::Choice>& choices = codec.choices();
    std::size_t best = choices.size() - 1;
    for (std::size_t choice = best; choice-- > 0;)
        if (choices[choice].possible && logits[choice] >= logits[best])
            best = choice;
    return choices[best];
}

/// Level by level. Returns whether the tree is whole, and was not cut at the budget.
bool decodeShape(const OutputSource& source, const Codec& codec, std::vector<Node>& nodes) {
    const OutputSource::Reader read = source.readerOf(FeatureHead);
    std::vector<Address> level;
    std::vector<Codec::Choice> choices;
    for (std::size_t first = 0; first < nodes.size() && depthOf(nodes[first].index) < codec.depth();
         first += level.size()) {
        level.clear();
        for (std::size_t at = first; at < nodes.size(); ++at)
            level.push_back({nodes[at].index});
        choices.resize(level.size());
        read(level,
             [&](std::size_t at, std::span<const double> logits) { choices[at] = likeliestChoice(codec, logits); });
        for (std::size_t at = 0; at < level.size(); ++at) {
            if (choices[at].feature == Test::noFeature)
                continue;
            if (nodes.size() + 2 > source.mostNodes)
                return false;
            nodes[first + at].test = codec.testOf(choices[at]);
            nodes.push_back({.index = 2 * level[at].index});
            nodes.push_back({.index = 2 * level[at].index + 1});
        }
    }
    return true;
}

void takeUnspelt(std::span<const double> outputs, Node& node, const Codec& codec) {
    const Schema& schema = codec.schema();
    if (!node.isLeaf() || schema.hasValueLeaves()) {
        setNumber(node, codec.valueCode(node).decode(outputs[0]), schema);
    } else if (schema.leafKind() == LeafKind::Class) {
        node.value = static_cast<double>(likeliestClass(outputs));
    } else {
        const std::size_t classes = schema.classes.size();
        if (outputs.size() > classes)
            node.value = static_cast<double>(likeliestClass(outputs.subspan(classes)));
        for (std::uint32_t label = 0; label < classes; ++label)
            if (const double probability = codec.leafCode().decode(outputs[label]); probability > 0)
                node.shares.push_back({label, probability});
    }
}

/// A soft leaf has the likeliest class. Any other that half-trained networks leave without probabilities is certain.
void completeLeaf(Node& leaf, const Schema& schema) {
    if (schema.hasSoftLeaves())
        leaf.value = likeliestLabel(leaf.shares);
    else if (schema.hasProbabilities() && leaf.shares.empty())
        leaf.shares.push_back({leaf.label(), 1});
}

/// A place at a time, for the nodes that still have words.
bool decodeHead(Head head, const OutputSource& source, const Codec& codec, std::span<Node> nodes) {
    struct Unfinished {
        Node* node;
        WordReader words;
    };
    std::vector<Unfinished> waiting;
    for (Node& node : nodes)
        if (contentHeadOf(node) == head)
            waiting.push_back({&node});
    const bool spelt = codec.speaksWords(head);
    const std::uint32_t places = 1U << static_cast<unsigned>(codec.spec().placeBits[head]);
    const std::size_t wordBudget = waiting.size() + source.mostFurtherWords;
    std::size_t wordsRead = 0;
    const OutputSource::Reader read = source.readerOf(head);
    std::vector<Address> addresses;
    for (std::uint32_t place = 0; place < places && !waiting.empty(); ++place) {
        wordsRead += waiting.size();
        if (wordsRead > wordBudget)
            return false;
        addresses.clear();
        for (const Unfinished& entry : waiting)
            addresses.push_back({entry.node->index, place});
        read(addresses, [&](std::size_t at, std::span<const double> outputs) {
            Unfinished& entry = waiting[at];
            if (!spelt)
                takeUnspelt(outputs, *entry.node, codec);
            if (!spelt || !entry.words.take(outputs, *entry.node, codec.schema(), codec.spec()))
                entry.node = nullptr;
        });
        std::erase_if(waiting, [](const Unfinished& entry) { return entry.node == nullptr; });
    }
    return true;
}

bool decodeHeads(const OutputSource& source, const Codec& codec, std::span<Node> nodes) {
    const bool thresholdsWhole = decodeHead(ThresholdHead, source, codec, nodes);
    const bool leavesWhole = decodeHead(LeafHead, source, codec, nodes);
    for (Node& node : nodes)
        if (node.isLeaf())
            completeLeaf(node, codec.schema());
    return thresholdsWhole && leavesWhole;
}

OutputSource outputsOf(const Pages& networks, const Codec& codec, const JobControl& control) {
    const auto readerOf = [&](Head head) -> OutputSource::Reader {
        return [&control, reader = HeadReader(networks, head, codec)](std::span<const Address> addresses,
                                                                      const HeadReader::Visitor& visit) mutable {
            reader.read(addresses, control, visit);
        };
    };
    return {.readerOf = readerOf,
            .mostNodes = nodeBudget(codec.spec(), networks.size()),
            .mostFurtherWords = networks.size() * roomAtWidth(codec.spec().width)};
}

} // namespace

std::size_t nodeBudget(const NetworkSpec& spec, std::size_t pages) {
    const std::size_t room = spec.pageNodes == 0 ? roomAtWidth(spec.width) : 2 * pages * spec.pageNodes;
    return std::min(room, limits::treeNodes);
}

bool decodeContents(const Pages& networks, const Codec& codec, std::span<Node> nodes, const JobControl& control) {
    return decodeHeads(outputsOf(networks, codec, control), codec, nodes);
}

DecodedTree decodeTree(const OutputSource& source, const Codec& codec) {
    std::vector<Node> nodes(1);
    const bool shapeWhole = decodeShape(source, codec, nodes);
    nodes.shrink_to_fit();
    const bool contentsWhole = decodeHeads(source, codec, nodes);
    return {Tree(std::move(nodes)), !shapeWhole || !contentsWhole};
}

DecodedTree decodeTree(const Pages& networks, const Codec& codec, const JobControl& control) {
    return decodeTree(outputsOf(networks, codec, control), codec);
}

DecodedTree decodeTree(const ImplicitForest& model, std::size_t tree, const Codec& codec, const JobControl& control) {
    if (const auto networks = model.networksOf(tree))
        return decodeTree(*networks, codec, control);
    const Schema& schema = codec.schema();
    return {Tree({Node{.value = schema.hasValueLeaves() ? schema.leafLevels[schema.leafLevels.size() / 2] : 0}})};
}

Node decodeNode(const Pages& networks, const Codec& codec, NodeIndex index) {
    Node node{index};
    if (depthOf(index) < codec.depth())
        HeadReader(networks, FeatureHead, codec)
            .read(std::array{Address{index}}, {}, [&](std::size_t, std::span<const double> logits) {
                node.test = codec.testOf(likeliestChoice(codec, logits));
            });
    decodeContents(networks, codec, {&node, 1});
    return node;
}

DecodedForest decodeForest(const ImplicitForest& model, const Schema& schema, int threads, const JobControl& control,
                           std::vector<std::optional<DecodedTree>> known) {
    const Codec codec = model.codec(schema);
    known.resize(model.size());
    Forest trees(model.size());
    std::atomic<std::size_t> overBudget = 0;
    ThreadPool(threads, trees.size()).forEach(trees.size(), [&](std::size_t tree, std::size_t worker) {
        control.throwIfStopped();
        std::optional<DecodedTree>& early = known[tree];
        if (worker == 0 && !early)
            control.report("Decoding trees", static_cast<double>(tree) / static_cast<double>(trees.size()));
        DecodedTree decoded = early ? std::move(*early) : decodeTree(model, tree, codec, control);
        trees[tree] = std::move(decoded.tree);
        overBudget += decoded.hitBudget ? 1 : 0;
    });
    return {std::move(trees), overBudget};
}

} // namespace indt
