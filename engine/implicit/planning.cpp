#include "implicit/planning.h"

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"
#include "implicit/implicit_forest.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t leastWidth = 32;

std::size_t leafValues(const Tree& tree, const Schema& schema) {
    return tree.leaves() * (schema.task == Task::Regression ? 1 : schema.hasSoftLeaves() ? schema.classes.size() : 0);
}

/// How many real numbers the fuller network must hold. Probabilities need less precision, and count half.
std::size_t realValues(const Tree& tree, const Schema& schema) {
    return std::max(tree.leaves() - 1, leafValues(tree, schema) / 2);
}

/// Enough to give the hidden layer so many weights for each real number in the largest tree.
std::size_t widthForTrees(const Forest& forest, const Schema& schema, double weightsPerValue) {
    std::size_t values = 0;
    for (const Tree& tree : forest)
        values = std::max(values, realValues(tree, schema));
    const auto needed = static_cast<std::size_t>(std::sqrt(weightsPerValue * static_cast<double>(values)));
    return std::clamp<std::size_t>(siren::padded(needed), leastWidth, limits::width);
}

/// The narrowest shared network with a few free numbers for each real number that it must hold.
std::size_t widthForForest(const Forest& forest, const Schema& schema, std::size_t width) {
    std::size_t values = 0;
    for (const Tree& tree : forest) // with so little to spare, every probability counts in full
        values += std::max(realValues(tree, schema), leafValues(tree, schema));
    const auto capacity = [&] { return width * (width + 2 * std::min(forest.size(), SharedModel::codeSize)); };
    while (5 * values > 2 * capacity() && width < limits::width)
        width += siren::lanes;
    return width;
}

} // namespace

NetworkSpec planNetworks(const Forest& forest, const Schema& schema, const FitOptions& options) {
    for (const Tree& tree : forest)
        if (tree.size() > limits::treeNodes)
            throw Error("A tree has " + countText(tree.size()) + " nodes, and networks can be fitted to at most " +
                        countText(limits::treeNodes) + ". Lower {depth} or raise {min-leaf}."_message);
    NetworkSpec spec{options.recipe, depthOf(forest), leastWidth};
    if (options.recipe == Recipe::Exact) // a meta-model's few steps need more room than a whole fit
        spec.width = widthForTrees(forest, schema, options.method == Method::Meta ? 24 : 4);
    if (options.method == Method::Shared)
        spec.width = widthForForest(forest, schema, spec.width);
    if (options.width)
        spec.width = static_cast<std::size_t>(*options.width);
    return spec;
}

} // namespace indt
