#include "induction/sketch_trees.h"

#include "data/grids.h"

#include <map>
#include <set>

namespace indt {
namespace {

bool asksOfCategories(const BinTest& test, const Feature& feature) {
    return feature.kind == ColumnKind::Categorical && (test.set || test.cut < feature.finiteCuts());
}

CategorySet categoriesOf(const BinTest& test, const Feature& feature) {
    CategorySet set;
    for (std::size_t bin = 0; bin < feature.finiteCuts(); ++bin)
        if (test.set ? test.set->members[bin] != 0 : bin == test.cut)
            set.push_back(static_cast<std::uint32_t>(feature.cuts[bin]));
    return set;
}

/// A column with any set of several categories lists all that are tested, and its grid holds their positions.
std::shared_ptr<const Schema> withSetsOf(std::span<const Sketch> sketches,
                                         const std::shared_ptr<const Schema>& searched) {
    std::map<int, std::set<CategorySet>> tested;
    for (const Sketch& sketch : sketches)
        for (const Sketch::Part& part : sketch.parts)
            if (const int feature = part.test.feature;
                !part.isLeaf() && asksOfCategories(part.test, searched->features[feature]))
                tested[feature].insert(categoriesOf(part.test, searched->features[feature]));
    std::erase_if(tested, [](const auto& column) {
        return std::ranges::all_of(column.second, [](const CategorySet& set) { return set.size() == 1; });
    });
    if (tested.empty())
        return searched;
    auto schema = std::make_shared<Schema>(*searched);
    for (const auto& [column, sets] : tested) {
        Feature& feature = schema->features[column];
        feature.sets.assign(sets.begin(), sets.end());
        const Rows positions = allRows(sets.size());
        feature.cuts.assign(positions.begin(), positions.end());
        feature.spread = spreadOf(feature.cuts, positions);
        if (feature.hasMissing)
            feature.cuts.push_back(presenceCut);
    }
    return schema;
}

Test treeTestOf(const BinTest& test, const Schema& own, const Schema& searched) {
    const Feature& feature = searched.features[test.feature];
    if (!asksOfCategories(test, feature))
        return Test::atCut(searched, test.feature, feature.cuts[test.cut], test.missingLeft);
    const CategorySet set = categoriesOf(test, feature);
    const std::vector<CategorySet>& listed = own.features[test.feature].sets;
    if (listed.empty())
        return Test::isCategory(test.feature, set.front(), test.missingLeft);
    return Test::inSet(test.feature, std::ranges::lower_bound(listed, set) - listed.begin(), test.missingLeft);
}

BinTest binTestOf(const Test& test, const Schema& own, const Schema& searched) {
    const Feature& feature = searched.features[test.feature()];
    const std::span cuts(feature.cuts.data(), feature.finiteCuts());
    if (test.kind() == Test::Kind::IsPresent || cuts.empty())
        return {.feature = test.feature(), .cut = static_cast<Bin>(cuts.size()), .missingLeft = test.missingLeft()};
    const CategorySet categories = test.categories(own.features[test.feature()]);
    if (categories.size() <= 1) {
        const double cut = categories.empty() ? test.threshold() : categories.front();
        const auto position = std::lower_bound(cuts.begin(), cuts.end() - 1, cut) - cuts.begin();
        return {.feature = test.feature(), .cut = static_cast<Bin>(position), .missingLeft = test.missingLeft()};
    }
    std::vector<std::uint8_t> members(TrainingSet::missingBin(feature) + 1);
    for (const std::uint32_t category : categories)
        members[nearestIndex(cuts, category)] = 1;
    members.back() = test.missingLeft() ? 1 : 0;
    return BinTest::ofSet(test.feature(), std::move(members));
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
            nodes[at].test = treeTestOf(part.test, *own, *searched);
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
            sketch.parts[tree.positionOf(node)] = {.test = binTestOf(node.test, own, set.binned.schema),
                                                   .children = {node.left, node.left + 1}};
    return sketch;
}

} // namespace indt
