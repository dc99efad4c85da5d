#include "fitting/page_task.h"

#include "fitting/planning.h"
#include "siren/vectors.h"

#include <algorithm>

namespace indt {
namespace {

constexpr double quarterCell = 0.25;
constexpr double logitGap = 0.05;
constexpr double bitGap = 0.01;
/// An output per class cannot meet its probability exactly. This is near enough for such a fit to end.
constexpr double nearProbability = 0.0025;

bool leads(const float* logits, std::size_t count, std::size_t label, double gap) {
    const auto bar = static_cast<float>(logits[label] - gap);
    std::size_t behind = 0;
    for (std::size_t other = 0; other < count; ++other)
        behind += logits[other] < bar ? 1 : 0;
    return behind + 1 == count && !std::isnan(bar);
}

bool hasSigns(const float* outputs, std::span<const float> targets, double gap) {
    std::size_t right = 0;
    for (std::size_t bit = 0; bit < targets.size(); ++bit)
        right += targets[bit] == 0 || (targets[bit] > 0 ? outputs[bit] : -outputs[bit]) > gap ? 1 : 0;
    return right == targets.size();
}

/// Each copy of one network's hidden layers gets the gradient of all three losses, and so Adam keeps them equal.
void poolHiddenGradients(PerHead<siren::Floats>& gradients, const siren::Shape& shape) {
    const std::span<float> sum = std::span(gradients[FeatureHead]).first(shape.w3());
    for (const Head head : {ThresholdHead, LeafHead})
        siren::addScaled(sum, std::span(gradients[head]).first(sum.size()), 1);
    for (const Head head : {ThresholdHead, LeafHead})
        std::ranges::copy(sum, gradients[head].begin());
}

} // namespace

bool hasTameOutputLayer(const siren::Shape& shape, const float* weights) {
    // Floats move an output by up to about 1e-6 times this sum, and a quarter of the finest cell is 3e-5.
    constexpr float mostTotal = 8;
    float total = 0;
    for (const float weight : std::span(weights + shape.w3(), shape.width))
        total += std::abs(weight);
    return total <= mostTotal;
}

std::size_t exactNodesDespite(std::span<const Fault> faults, const Tree& tree, int depth) {
    if (faults.empty())
        return tree.size();
    // As in decoding: the deepest level is all leaves, and nothing is reached below a node that is called a leaf.
    enum class State : std::uint8_t { Exact, Wrong, EndsBranch };
    const std::vector<Node>& nodes = tree.nodes();
    std::vector<State> states(nodes.size());
    for (const Fault& fault : faults)
        if (fault.kind == Fault::Kind::Content || depthOf(nodes[fault.position].index) < depth)
            states[fault.position] = std::max(states[fault.position],
                                              fault.kind == Fault::Kind::CalledLeaf ? State::EndsBranch : State::Wrong);
    for (std::size_t position = 0; position < nodes.size(); ++position)
        if (const Node& node = nodes[position]; states[position] == State::EndsBranch && !node.isLeaf())
            states[node.left] = states[node.left + 1] = State::EndsBranch;
    return static_cast<std::size_t>(std::ranges::count(states, State::Exact));
}

PageTask::PageTask(const Tree& tree, bool wholeTree, const Codec& codec, const PerHead<double>& lossWeights)
    : tree_(&tree), wholeTree_(wholeTree), codec_(&codec) {
    for (const Head head : heads) {
        batches_[head] = {.objective = codec.objective(head), .weight = static_cast<float>(lossWeights[head])};
        outputs_[head] = codec.shape(head).outputs;
    }
}

std::vector<PageTask> PageTask::of(const Tree& tree, std::size_t pages, const Codec& codec,
                                   const PerHead<double>& lossWeights) {
    std::vector<PageTask> tasks(pages, PageTask(tree, pages == 1, codec, lossWeights));
    for (PageTask& task : tasks)
        task.reserve(tree.size() / pages + 1);
    std::vector<Word> words;
    for (const Node& node : tree.nodes()) {
        PageTask& home = tasks[Address{node.index}.page(pages)];
        home.addSample(FeatureHead, node, 0).labels.push_back(codec.labelOf(node));
        const Head head = contentHeadOf(node);
        if (!codec.speaksWords(head)) {
            home.addUnspelt(node);
            continue;
        }
        words.clear();
        appendWords(node, codec.schema(), codec.spec(), words);
        for (std::uint32_t place = 0; place < words.size(); ++place) {
            PageTask& task = tasks[Address{node.index, place}.page(pages)];
            words[place].appendTargets(task.outputs_[head], task.addSample(head, node, place).targets);
            if (!codec.givesBits(head))
                task.words_[head].push_back(words[place]);
        }
    }
    return tasks;
}

std::vector<PageTask> PageTask::of(const Tree& tree, const Codec& codec, const PerHead<double>& lossWeights) {
    return of(tree, pagesFor(tree, codec.schema(), codec.spec()), codec, lossWeights);
}

void PageTask::reserve(std::size_t nodes) {
    for (const Head head : heads) {
        const std::size_t expected = (head == FeatureHead ? nodes : nodes / 2) * (wholeTree_ ? 8 : 9) / 8;
        batches_[head].inputs.reserve(expected * codec_->shape(head).inputs);
        positions_[head].reserve(expected);
    }
}

siren::Batch& PageTask::addSample(Head head, const Node& node, std::uint32_t place) {
    siren::Batch& batch = batches_[head];
    codec_->appendInputs(head, {node.index, place}, batch.inputs);
    if (codec_->spec().coordinates == Coordinates::Binary)
        batch.leadingZeros.push_back(static_cast<std::uint8_t>(codec_->depth() - depthOf(node.index)));
    ++batch.count;
    positions_[head].push_back(static_cast<std::uint32_t>(tree_->positionOf(node)));
    return batch;
}

void PageTask::addUnspelt(const Node& node) {
    const Schema& schema = codec_->schema();
    siren::Batch& batch = addSample(contentHeadOf(node), node, 0);
    if (batch.objective == siren::Objective::CrossEntropy) {
        batch.labels.push_back(node.label());
    } else if (node.isLeaf() && schema.hasProbabilities()) {
        const std::vector<double> outputs = codec_->outputsPerClass(node);
        batch.targets.insert(batch.targets.end(), outputs.begin(), outputs.end());
    } else {
        batch.targets.push_back(static_cast<float>(codec_->valueCode(node).encode(node.number())));
    }
}

std::size_t PageTask::samples() const {
    return batches_[FeatureHead].count + batches_[ThresholdHead].count + batches_[LeafHead].count;
}

float PageTask::run(Head head, const siren::Shape& shape, const float* weights, PassBuffers& buffers,
                    float* gradient) const {
    siren::Floats& outputs = buffers.outputs[head];
    outputs.resize(std::max(outputs.size(), batches_[head].count * siren::padded(shape.outputs)));
    const float loss =
        siren::backpropagate({shape, weights, batches_[head], buffers.workspace}, gradient, outputs.data());
    if (!words_[head].empty() && !hasTameOutputLayer(shape, weights) && isClear(head, buffers))
        confirmInDouble(head, shape, weights, buffers);
    return loss;
}

void PageTask::confirmInDouble(Head head, const siren::Shape& shape, const float* weights, PassBuffers& buffers) const {
    const siren::Doubles outputs =
        siren::forwardInDouble(shape, siren::widened({weights, shape.size()}), batches_[head].inputs);
    for (std::size_t sample = 0; sample < outputs.size(); ++sample)
        buffers.outputs[head][sample * siren::padded(1)] = static_cast<float>(outputs[sample]);
}

bool PageTask::hasProbabilities(std::size_t sample, const float* outputs, Margin margin) const {
    const Node& leaf = tree_->nodes()[positions_[LeafHead][sample]];
    const std::size_t classes = codec_->schema().classes.size();
    if (outputs_[LeafHead] > classes && !leads(outputs + classes, classes, leaf.label(), 0))
        return false;
    const std::vector<Share>& shares = leaf.shares;
    auto share = shares.begin();
    for (std::size_t label = 0; label < classes; ++label) {
        const double wanted = share != shares.end() && share->label == label ? (share++)->probability : 0;
        if (std::abs(codec_->leafCode().decode(outputs[label]) - wanted) >
            (margin == Margin::Spare ? nearProbability : 0))
            return false;
    }
    return true;
}

bool PageTask::isRight(Head head, std::size_t sample, const PassBuffers& buffers, Margin margin) const {
    const float* output = buffers.outputs[head].data() + sample * siren::padded(outputs_[head]);
    const bool spare = margin == Margin::Spare;
    if (batches_[head].objective == siren::Objective::CrossEntropy)
        return leads(output, outputs_[head], batches_[head].labels[sample], spare ? logitGap : 0);
    if (batches_[head].objective == siren::Objective::SquaredHinge)
        return hasSigns(output, std::span(batches_[head].targets).subspan(sample * outputs_[head], outputs_[head]),
                        spare ? bitGap : 0);
    if (!words_[head].empty())
        return words_[head][sample].holds(*output, spare ? quarterCell : 0);
    if (head == LeafHead && codec_->schema().hasProbabilities())
        return hasProbabilities(sample, output, margin);
    const Node& node = tree_->nodes()[positions_[head][sample]];
    return codec_->valueCode(node).decode(*output) == node.number();
}

bool PageTask::isClear(Head head, const PassBuffers& buffers) const {
    for (std::size_t sample = 0; sample < batches_[head].count; ++sample)
        if (!isRight(head, sample, buffers, Margin::Spare))
            return false;
    return true;
}

bool PageTask::classesClear(const Assessment& assessment) const {
    return std::all_of(heads.begin(), heads.end(), [&](Head head) {
        return assessment.clear[head] || batches_[head].objective != siren::Objective::CrossEntropy;
    });
}

Fault PageTask::faultAt(Head head, std::size_t sample, const PassBuffers& buffers) const {
    if (head != FeatureHead)
        return {positions_[head][sample], Fault::Kind::Content};
    const std::size_t choices = outputs_[head];
    const bool calledLeaf = leads(&buffers.outputs[head][sample * siren::padded(choices)], choices, choices - 1, 0);
    return {positions_[head][sample], calledLeaf ? Fault::Kind::CalledLeaf : Fault::Kind::Feature};
}

Assessment PageTask::judge(const PerHead<float>& loss, PassBuffers& buffers) const {
    Assessment assessment{.loss = loss};
    buffers.faults.clear();
    for (const Head head : heads) {
        assessment.clear[head] = isClear(head, buffers);
        // What is clear is right, but for probabilities that are only near.
        if (assessment.clear[head] &&
            (outputs_[head] == 1 || batches_[head].objective != siren::Objective::SquaredError))
            continue;
        for (std::size_t sample = 0; sample < batches_[head].count; ++sample)
            if (!isRight(head, sample, buffers, Margin::None))
                buffers.faults.push_back(faultAt(head, sample, buffers));
    }
    const auto shareOf = [](std::size_t part, std::size_t whole) {
        return static_cast<float>(part) / static_cast<float>(std::max<std::size_t>(whole, 1));
    };
    assessment.rightShare = 1 - shareOf(buffers.faults.size(), samples());
    assessment.exactShare =
        wholeTree_ ? shareOf(exactNodesDespite(buffers.faults, *tree_, codec_->depth()), tree_->size())
                   : std::max(0.0F, 1 - shareOf(buffers.faults.size(), samples() - batches_[FeatureHead].count));
    return assessment;
}

Assessment PageTask::assess(const NetworkSet& networks, PassBuffers& buffers, PerHead<siren::Floats>* gradients) const {
    PerHead<float> loss{};
    for (const Head head : heads)
        loss[head] = run(head, networks[head].shape, networks[head].weights.data(), buffers,
                         gradients != nullptr ? (*gradients)[head].data() : nullptr);
    if (gradients != nullptr && codec_->spec().networks == Networks::One)
        poolHiddenGradients(*gradients, networks[FeatureHead].shape);
    return judge(loss, buffers);
}

} // namespace indt
