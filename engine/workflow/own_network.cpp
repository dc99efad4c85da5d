#include "workflow/own_network.h"

#include "data/limits.h"
#include "fitting/page_task.h"
#include "workflow/generating.h"

namespace indt {
namespace {

/// A meta-model's words are in binary, which asks only for the right signs. One network has one set of inputs.
NetworkSpec specForOwnNetwork(const TrainedForest& forest, const FitOptions& given) {
    const FitOptions options{
        .method = Method::Meta, .recipe = given.recipe, .coordinates = given.coordinates, .networks = Networks::One};
    return planNetworks(forest.trees, forest.schema, options).spec;
}

} // namespace

TreeEncoding::TreeEncoding(const TrainedForest& forest, const FitOptions& options)
    : codec_(forest.schema, specForOwnNetwork(forest, options)) {}

std::size_t TreeEncoding::firstOutput(Head head) const {
    std::size_t first = 0;
    for (const Head earlier : std::span(heads).first(head))
        first += codec_.shape(earlier).outputs;
    return first;
}

TreeEncoding::Samples TreeEncoding::samplesOf(const Tree& tree) const {
    const PageTask task = PageTask::of(tree, 1, codec_, {1, 1, 1}).front();
    Samples samples;
    const auto copyTargets = [&](Head head, std::size_t sample) {
        const siren::Batch& batch = task.batch(head);
        const std::size_t width = codec_.shape(head).outputs;
        const std::span<float> own = std::span(samples.targets).last(outputs()).subspan(firstOutput(head), width);
        if (batch.objective == siren::Objective::CrossEntropy)
            own[batch.labels[sample]] = 1;
        else
            std::ranges::copy(std::span(batch.targets).subspan(sample * width, width), own.begin());
    };
    PerHead<std::size_t> taken{}; // each batch lists its samples in the order of the nodes
    for (const Node& node : tree.nodes()) {
        const Head head = contentHeadOf(node);
        const std::size_t words = codec_.speaksWords(head) ? wordCount(node, codec_.schema(), codec_.spec()) : 1;
        for (std::uint32_t place = 0; place < words; ++place) {
            samples.nodes.push_back(node.index);
            codec_.appendInputs(head, {node.index, place}, samples.inputs);
            samples.targets.resize(samples.targets.size() + outputs());
            if (place == 0)
                copyTargets(FeatureHead, taken[FeatureHead]++);
            copyTargets(head, taken[head]++);
        }
    }
    return samples;
}

DecodedTree TreeEncoding::decode(const Network& network) const {
    const auto readerOf = [&](Head head) -> OutputSource::Reader {
        return [&, head](std::span<const Address> addresses, const HeadReader::Visitor& visit) {
            std::vector<float> asked;
            for (const Address address : addresses)
                codec_.appendInputs(head, address, asked);
            const std::vector<double> answers = network(asked);
            const std::size_t width = outputs();
            if (answers.size() != addresses.size() * width)
                throw Error("The network must give a row of " + std::to_string(width) +
                            " outputs for each coordinate.");
            for (std::size_t at = 0; at < addresses.size(); ++at)
                visit(at, std::span(answers).subspan(at * width + firstOutput(head), codec_.shape(head).outputs));
        };
    };
    constexpr std::size_t wordsPerNode = 8; // enough for any number between two points of a grid
    return decodeTree(
        {.readerOf = readerOf, .mostNodes = limits::treeNodes, .mostFurtherWords = wordsPerNode * limits::treeNodes},
        codec_);
}

Run withOnlyTree(const TrainedForest& forest, std::size_t position, Tree tree) {
    auto alone = std::make_shared<TrainedForest>(*withTrees(forest, {std::move(tree)}, forest.origin).forest);
    if (alone->schema.boosting)
        alone->schema.boosting->treeClasses = {forest.schema.boosting->treeClasses[position]};
    return {alone};
}

} // namespace indt
