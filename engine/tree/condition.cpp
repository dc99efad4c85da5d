#include "tree/condition.h"

#include <set>

namespace indt {
namespace {

void addCut(Feature& feature, double cut) {
    if (!std::ranges::binary_search(feature.cuts, cut))
        feature.cuts.insert(std::ranges::lower_bound(feature.cuts, cut), cut);
}

bool isWithinGrid(const Condition& condition, const Feature& feature) {
    const auto isCut = [&](double cut) { return std::ranges::binary_search(feature.cuts, cut); };
    if (condition.kind != Condition::Kind::AtMost)
        return std::ranges::all_of(condition.categories, isCut);
    if (!feature.thresholdsBetweenCuts)
        return isCut(condition.threshold);
    return condition.threshold >= feature.cuts.front() && condition.threshold <= feature.cuts[feature.finiteCuts() - 1];
}

/// A grid with thresholds between its cuts may be full, so its outer cut moves out. That loses no threshold.
void widenGrid(Feature& feature, const Condition& condition) {
    if (!feature.thresholdsBetweenCuts || feature.finiteCuts() < 2) {
        addToGrid(feature, condition);
        return;
    }
    double& last = feature.cuts[feature.finiteCuts() - 1];
    last = std::max(last, condition.threshold);
    feature.cuts.front() = std::min(feature.cuts.front(), condition.threshold);
}

void listSets(Feature& feature, const std::set<CategorySet>& sets) {
    feature.sets.assign(sets.begin(), sets.end());
    const Rows positions = allRows(sets.size());
    feature.cuts.assign(positions.begin(), positions.end());
    feature.spread = spreadOf(feature.cuts, positions);
    if (feature.hasMissing)
        feature.cuts.push_back(presenceCut);
}

} // namespace

bool Condition::passes(double cell) const {
    if (std::isnan(cell))
        return missingLeft;
    if (kind == Kind::AtMost)
        return cell <= threshold;
    return kind == Kind::IsPresent || std::binary_search(categories.begin(), categories.end(), cell);
}

Condition conditionOf(const Test& test, const Schema& schema) {
    Condition condition{.feature = test.feature(),
                        .kind = Condition::Kind::IsPresent,
                        .categories = test.categories(schema.features[test.feature()]),
                        .missingLeft = test.missingLeft()};
    if (test.kind() == Test::Kind::AtMost) {
        condition.kind = Condition::Kind::AtMost;
        condition.threshold = test.threshold();
    } else if (!condition.categories.empty()) {
        condition.kind = Condition::Kind::InSet;
    }
    return condition;
}

Splits splitsOf(const Tree& tree, const Schema& schema) {
    Splits splits;
    for (const Node& node : tree.nodes())
        if (!node.isLeaf())
            splits[node.index] = conditionOf(node.test, schema);
    return splits;
}

void addToGrid(Feature& feature, const Condition& condition) {
    if (condition.kind == Condition::Kind::AtMost)
        addCut(feature, condition.threshold);
    for (const std::uint32_t category : condition.categories)
        addCut(feature, category);
}

std::optional<Schema> schemaToSpell(std::span<const Condition> conditions, const Schema& schema) {
    std::optional<Schema> own;
    const auto featureToChange = [&](int feature) -> Feature& {
        if (!own)
            own = schema;
        return own->features[feature];
    };
    std::map<int, std::set<CategorySet>> tested;
    for (const Condition& condition : conditions) {
        if (!isWithinGrid(condition, schema.features[condition.feature]))
            widenGrid(featureToChange(condition.feature), condition);
        if (condition.kind == Condition::Kind::InSet)
            tested[condition.feature].insert(condition.categories);
    }
    // A column with any set of several categories lists all that are tested, and its grid holds their positions.
    for (const auto& [feature, sets] : tested)
        if (std::ranges::any_of(sets, [](const CategorySet& set) { return set.size() > 1; }))
            listSets(featureToChange(feature), sets);
    return own;
}

std::optional<Schema> schemaToSpell(const Splits& splits, const Schema& schema) {
    std::vector<Condition> conditions;
    for (const auto& [node, condition] : splits)
        conditions.push_back(condition);
    return schemaToSpell(conditions, schema);
}

Test testOf(const Condition& condition, const Schema& schema) {
    const auto& [feature, kind, threshold, categories, missingLeft] = condition;
    if (kind == Condition::Kind::AtMost)
        return Test::atMost(feature, threshold, missingLeft);
    if (kind == Condition::Kind::IsPresent)
        return Test::isPresent(feature, missingLeft);
    const std::vector<CategorySet>& listed = schema.features[feature].sets;
    if (listed.empty())
        return Test::isCategory(feature, categories.front(), missingLeft);
    return Test::inSet(feature, std::ranges::lower_bound(listed, categories) - listed.begin(), missingLeft);
}

Tree treeOf(const Splits& splits, const Schema& schema) {
    std::vector<Node> nodes(1);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const NodeIndex index = nodes[at].index;
        if (const auto split = splits.find(index); split != splits.end()) {
            nodes[at].test = testOf(split->second, schema);
            nodes.insert(nodes.end(), {Node{.index = 2 * index}, Node{.index = 2 * index + 1}});
        }
    }
    return Tree(std::move(nodes));
}

} // namespace indt
