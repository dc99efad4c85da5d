#include "workflow/fit_advice.h"

#include "base/text.h"
#include "implicit/coordinates.h"

#include <algorithm>
#include <map>

namespace indt {
namespace {

bool isBitByLevel(Coordinates system) {
    return system == Coordinates::Binary || system == Coordinates::Path;
}

/// The first node whose inputs and page are those of an earlier node with other content.
const Node* firstClash(const Tree& tree, const NetworkSpec& spec, std::size_t pages) {
    std::map<std::pair<std::size_t, std::vector<float>>, const Node*> seen;
    for (const Node& node : tree.nodes()) {
        std::vector<float> inputs;
        appendCoordinate(spec.coordinates, node.index, spec.depth, inputs);
        const auto entry = seen.try_emplace({Address{node.index}.page(pages), std::move(inputs)}, &node).first;
        if (!sameContent(*entry->second, node))
            return &node;
    }
    return nullptr;
}

} // namespace

Message onSharedCoordinates(const TrainedForest& forest, const FitOptions& options, const JobControl& control) {
    if (isBitByLevel(options.coordinates))
        return {};
    const NetworkPlan plan = planNetworks(forest.trees, forest.schema, options.applicable());
    for (std::size_t tree = 0; tree < forest.trees.size(); ++tree) {
        control.throwIfStopped();
        if (const Node* node = firstClash(forest.trees[tree], plan.spec, plan.pages[tree]))
            return std::string("This fit cannot be exact: in tree ") + std::to_string(tree + 1) + ", a node of depth " +
                   std::to_string(depthOf(node->index)) + " has the same " +
                   coordinateNames[static_cast<std::size_t>(options.coordinates)] +
                   " coordinate as another. Use {coordinates path}, or a lower {depth}."_message;
    }
    return {};
}

Message onLossWeights(const FitOptions& options) {
    const PerHead<double>& weights = options.lossWeights;
    if (!options.ignoresLossWeights() || weights == FitOptions().lossWeights || std::ranges::min(weights) == 0)
        return {};
    return "Loss weights do nothing for three separate networks but scale the loss that is shown, since Adam divides "
           "out the scale of a gradient. To study them, use {networks one}."_message;
}

Message onInexactFit(const FitOptions& options) {
    if (options.recipe == Recipe::Paper)
        return "The paper's recipe only approaches thresholds, values and probabilities; {recipe exact} meets them."_message;
    if (!isBitByLevel(options.coordinates))
        return "These coordinates crowd deep nodes together; {coordinates path} keeps them apart."_message;
    return "More {epochs} or a greater {width} may help."_message;
}

void requireApplicable(const FitOptions& options, std::span<const Method> methods) {
    if (options.networks == Networks::One && std::ranges::count(methods, Method::Single) == 0)
        throw UsageError("{networks one} is only for {method single}."_message);
    if (options.extraTrees > 0 && std::ranges::count(methods, Method::Meta) == 0)
        throw UsageError("{extra-trees} is only for {method meta}."_message);
}

} // namespace indt
