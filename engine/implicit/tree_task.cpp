#include "implicit/tree_task.h"

#include <algorithm>

namespace indt {
namespace {

constexpr double quarterCell = 0.25;
constexpr double logitGap = 0.05;

bool leads(const float* logits, std::size_t count, std::size_t label, double gap) {
    const auto bar = static_cast<float>(logits[label] - gap);
    std::size_t behind = 0;
    for (std::size_t other = 0; other < count; ++other)
        behind += logits[other] < bar ? 1 : 0;
    return behind + 1 == count && !std::isnan(bar);
}

double slackOf(const siren::Batch& batch) {
    return batch.objective == siren::Objective::CrossEntropy ? logitGap : quarterCell;
}

bool belongsTo(Head head, const Node& node) {
    return head == FeatureHead || node.isLeaf() == (head == LeafHead);
}

} // namespace

TreeTask::TreeTask(const Tree& tree, const Codec& codec, const PerHead<double>& lossWeights)
    : tree_(&tree), codec_(&codec) {
    for (const Head head : heads) {
        batches_[head] = {.objective = codec.objective(head), .weight = static_cast<float>(lossWeights[head])};
        outputs_[head] = codec.shape(head).outputs;
    }
    for (const Node& node : tree.nodes()) {
        siren::Batch& content = batches_[node.isLeaf() ? LeafHead : ThresholdHead];
        for (siren::Batch* batch : {&batches_[FeatureHead], &content}) {
            codec.appendCoordinate(node.index, batch->inputs);
            ++batch->count;
        }
        batches_[FeatureHead].labels.push_back(codec.labelOf(node));
        const ValueCode& code = node.isLeaf() ? codec.leafCode() : codec.thresholdCode(node.feature);
        if (content.objective == siren::Objective::CrossEntropy)
            content.labels.push_back(static_cast<std::uint32_t>(node.value));
        else if (node.shares.empty())
            content.targets.push_back(static_cast<float>(code.encode(node.value)));
        else
            content.targets.insert(content.targets.end(), node.shares.begin(), node.shares.end());
    }
}

float TreeTask::run(Head head, const siren::Shape& shape, const float* weights, PassBuffers& buffers,
                    float* gradient) const {
    siren::Floats& outputs = buffers.outputs[head];
    outputs.resize(std::max(outputs.size(), batches_[head].count * siren::padded(shape.outputs)));
    return siren::backpropagate({shape, weights, batches_[head], buffers.workspace}, gradient, outputs.data());
}

bool TreeTask::isRight(Head head, std::size_t sample, const Node& node, const PassBuffers& buffers,
                       double slack) const {
    const float* output = buffers.outputs[head].data() + sample * siren::padded(outputs_[head]);
    if (batches_[head].objective == siren::Objective::CrossEntropy)
        return leads(output, outputs_[head], batches_[head].labels[sample], slack);
    if (node.shares.empty())
        return (node.isLeaf() ? codec_->leafCode() : codec_->thresholdCode(node.feature))
            .holds(*output, node.value, slack);
    for (std::size_t label = 0; label < node.shares.size(); ++label)
        if (!codec_->leafCode().holds(output[label], node.shares[label], slack))
            return false;
    return true;
}

bool TreeTask::isClear(Head head, const PassBuffers& buffers) const {
    const double slack = slackOf(batches_[head]);
    std::size_t sample = 0;
    return std::all_of(tree_->nodes().begin(), tree_->nodes().end(), [&](const Node& node) {
        return !belongsTo(head, node) || isRight(head, sample++, node, buffers, slack);
    });
}

Assessment TreeTask::judge(const PerHead<float>& loss, PassBuffers& buffers) const {
    const std::vector<Node>& nodes = tree_->nodes();
    const std::size_t choices = outputs_[FeatureHead];
    Assessment assessment{.loss = loss, .clear = {true, true, true}};
    buffers.reached.assign(nodes.size(), 1);
    PerHead<std::size_t> next{};
    // What is clear is right, so most nodes need one look. After one that is not, only rightness matters.
    const auto nextIsRight = [&](Head head, const Node& node) {
        const std::size_t sample = next[head]++;
        assessment.clear[head] =
            assessment.clear[head] && isRight(head, sample, node, buffers, slackOf(batches_[head]));
        return assessment.clear[head] || isRight(head, sample, node, buffers, 0);
    };
    for (std::size_t position = 0; position < nodes.size(); ++position) {
        const Node& node = nodes[position];
        const bool featureRight = nextIsRight(FeatureHead, node);
        const bool contentRight = nextIsRight(node.isLeaf() ? LeafHead : ThresholdHead, node);
        // As in decoding: the deepest level is all leaves, and nothing is reached below a node that is called a leaf.
        const bool reached = buffers.reached[position] != 0;
        assessment.exactNodes +=
            reached && contentRight && (featureRight || depthOf(node.index) == codec_->depth()) ? 1 : 0;
        const float* logits = buffers.outputs[FeatureHead].data() + position * siren::padded(choices);
        if (!node.isLeaf() && (!reached || (!featureRight && leads(logits, choices, choices - 1, 0))))
            buffers.reached[node.left] = buffers.reached[node.left + 1] = 0;
    }

    return assessment;
}

Assessment TreeTask::assess(const NetworkSet& networks, PassBuffers& buffers, PerHead<siren::Floats>* gradients) const {
    PerHead<float> loss{};
    for (const Head head : heads)
        loss[head] = run(head, networks[head].shape, networks[head].weights.data(), buffers,
                         gradients != nullptr ? (*gradients)[head].data() : nullptr);
    return judge(loss, buffers);
}

} // namespace indt
