#include "induction/sketch_trees.h"

#include "data/grids.h"

namespace indt {
namespace {

std::shared_ptr<const Schema> withSetsOf(std::span<const Sketch> sketches,
                                         const std::shared_ptr<const Schema>& searched) {
    std::vector<Condition> conditions;
    for (const Sketch& sketch : sketches)
        for (const Sketch::Part& part : sketch.parts)
            if (!part.isLeaf())
                conditions.push_back(conditionOf(part.test, *searched));
    std::optional<Schema> own = schemaToSpell(conditions, *searched);
    return own ? std::make_shared<const Schema>(std::move(*own)) : searched;
}

} // namespace

std::pair<Forest, std::shared_ptr<const Schema>> treesOf(std::span<const Sketch> sketches,
                                                         const std::shared_ptr<const Schema>& searched) {
    const std::shared_ptr<const Schema> own = withSetsOf(sketches, searched);
    Forest trees;
    for (const Sketch& sketch : sketches) {
        std::vector<int> parts{0};
        std::vector<Node> nodes(1);
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            const Sketch::Part& part = sketch.parts[parts[at]];
            const NodeIndex index = nodes[at].index;
            if (part.isLeaf()) {
                const double answer = part.leaf.answer;
                nodes[at].value =
                    own->task == Task::Regression ? leafValueFor(own->targetSpread.restore(answer), *own) : answer;
                continue;
            }
            nodes[at].test = testOf(conditionOf(part.test, *searched), *own);
            nodes.insert(nodes.end(), {Node{.index = 2 * index}, Node{.index = 2 * index + 1}});
            parts.insert(parts.end(), part.children.begin(), part.children.end());
        }
        trees.emplace_back(std::move(nodes));
    }
    return {std::move(trees), own};
}

OwnTree treeOf(const Sketch& sketch, const std::shared_ptr<const Schema>& searched) {
    auto [trees, schema] = treesOf({&sketch, 1}, searched);
    return {std::move(trees.front()), std::move(schema)};
}

Sketch sketchOf(const Tree& tree, const Schema& own, const SearchSet& set) {
    Sketch sketch{std::vector<Sketch::Part>(tree.size())};
    for (const Node& node : tree.nodes())
        if (!node.isLeaf() && std::ranges::binary_search(set.usable, node.test.feature()))
            sketch.parts[tree.positionOf(node)] = {.test = binTestOf(conditionOf(node.test, own), set.binned.schema),
                                                   .children = {node.left, node.left + 1}};
    return sketch;
}

} // namespace indt
