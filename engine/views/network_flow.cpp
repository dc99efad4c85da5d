#include "views/network_flow.h"

#include "base/text.h"
#include "implicit/coordinates.h"
#include "implicit/decoding.h"
#include "tree/wording.h"

namespace indt {
namespace {

/// The part of a node that one network holds. Empty if it holds none.
std::string partOf(const Node& node, Head head, const Codec& codec, int digits, bool withColumn) {
    const Schema& schema = codec.schema();
    if (head == FeatureHead)
        return nameOf(codec.choices()[codec.labelOf(node)], schema);
    if (head != contentHeadOf(node))
        return {};
    return node.isLeaf() || withColumn ? describeNode(schema, node, digits)
                                       : describeTest(schema, node, Branch::Yes, digits).condition;
}

NetworkFlow::Answer answerOf(const Codec& codec, Head head) {
    using enum NetworkFlow::Answer;
    if (codec.givesBits(head))
        return Bits;
    return codec.shape(head).outputs > 1 || codec.objective(head) == siren::Objective::CrossEntropy ? Choice : Number;
}

std::string bitsText(const siren::Doubles& outputs) {
    std::string text;
    for (const double output : outputs)
        text += output > 0 ? '1' : '0';
    return text.empty() ? "no bit is needed" : text;
}

/// A word of few cells leaves the first outputs unread.
void dropUnreadBits(NetworkFlow::Lane& lane) {
    const auto unread = static_cast<std::ptrdiff_t>(std::erase(lane.wanted, 0.0));
    lane.trace.outputs.erase(lane.trace.outputs.begin(), lane.trace.outputs.begin() + unread);
}

std::string readingOf(const NetworkFlow::Lane& lane, Head head, const Codec& codec) {
    const siren::Doubles& outputs = lane.trace.outputs;
    if (lane.answer == NetworkFlow::Answer::Bits) {
        const bool differs = !lane.wanted.empty() && bitsText(lane.wanted) != bitsText(outputs);
        return bitsText(outputs) + (differs ? ", not " + bitsText(lane.wanted) : "");
    }
    if (lane.answer == NetworkFlow::Answer::Number)
        return fixedText(outputs[0], 4) + (lane.wanted.empty() ? "" : ", should be " + fixedText(lane.wanted[0], 4));
    const auto best = static_cast<std::size_t>(std::ranges::max_element(outputs) - outputs.begin());
    const double share = outputs[best] > 0 ? std::min(outputs[best], 1.0) : 0;
    return percentText(share) + " " +
           (head == FeatureHead ? nameOf(codec.choices()[best], codec.schema()) : codec.schema().classes[best]);
}

bool holdsAlike(const Node& decoded, const Node& truth, Head head, const Codec& codec) {
    const bool sameChoice = codec.labelOf(decoded) == codec.labelOf(truth);
    return sameChoice && (head == FeatureHead || sameContent(decoded, truth));
}

std::vector<std::string> remarksOn(const TreePair& pair, const NodePair& node, const Codec& codec) {
    std::vector<std::string> remarks;
    if (node.position[Reconstructed] == Node::none)
        remarks.emplace_back("Decoding ends above it.");
    const Node* truth = pair.nodeOf(node, Original);
    if (truth == nullptr)
        remarks.emplace_back("The original lacks it.");
    else if (codec.speaksWords(contentHeadOf(*truth)))
        if (const std::size_t words = wordCount(*truth, codec.schema(), codec.spec()); words > 1)
            remarks.push_back("Word 1 of " + countText(words) + ".");
    if (const std::size_t pages = pair.networks->size(); pages > 1)
        remarks.push_back("Page " + countText(Address{node.index}.page(pages) + 1) + " of " + countText(pages) + ".");
    if (codec.spec().networks == Networks::One)
        remarks.emplace_back("One network, with three outputs.");
    return remarks;
}

} // namespace

std::string nameOf(const Codec::Choice& choice, const Schema& schema) {
    if (choice.feature == Test::noFeature)
        return "(leaf)";
    return schema.features[choice.feature].name + (choice.missingLeft ? ", missing left" : "");
}

NetworkFlow flowOf(const TreePair& pair, const NodePair& node) {
    const Codec codec = pair.moment.model->codec(pair.schema());
    const Node decoded = decodeNode(*pair.networks, codec, node.index);
    const Node* truth = pair.nodeOf(node, Original);
    const bool sameColumn = truth != nullptr && truth->test.feature() == decoded.test.feature();
    const int digits = sameColumn ? digitsToTellApart(truth->number(), decoded.number()) : shortDigits;

    NetworkFlow flow{node.index, coordinateText(codec.spec().coordinates, node.index, codec.depth()),
                     remarksOn(pair, node, codec)};
    for (const Head head : heads) {
        NetworkFlow::Lane& lane = flow.lanes[head];
        lane.trace = traceNetwork(*pair.networks, codec, head, node.index);
        for (std::size_t at = 0; head == FeatureHead && at < codec.choices().size(); ++at)
            if (!codec.choices()[at].possible) // decoding passes over it
                lane.trace.outputs[at] = 0;
        lane.answer = answerOf(codec, head);
        lane.decoded = partOf(decoded, head, codec, digits, !sameColumn);
        if (truth != nullptr) {
            lane.wanted = wantedOutputs(codec, head, *truth);
            lane.truth = partOf(*truth, head, codec, digits, !sameColumn);
            lane.right = holdsAlike(decoded, *truth, head, codec);
        }
        if (lane.answer == NetworkFlow::Answer::Bits)
            dropUnreadBits(lane);
        if (head == LeafHead &&
            lane.answer == NetworkFlow::Answer::Choice) { // the outputs for a small tree's class are not drawn
            lane.trace.outputs.resize(codec.schema().classes.size());
            lane.wanted.resize(std::min(lane.wanted.size(), codec.schema().classes.size()));
        }
        lane.reading = readingOf(lane, head, codec);
    }
    const siren::Doubles& choices = flow.lanes[FeatureHead].trace.outputs;
    if (decoded.isLeaf() && depthOf(node.index) == codec.depth() && std::ranges::max(choices) > choices.back())
        flow.remarks.emplace_back("The last level is always a leaf.");
    return flow;
}

} // namespace indt
