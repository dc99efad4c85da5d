#include "tree/segments.h"

#include "base/natural_order.h"
#include "base/text.h"
#include "tree/shares.h"

#include <utility>

namespace indt {
namespace {

/// What several tests of one feature leave.
struct ColumnCondition {
    int feature = Test::noFeature;
    bool takesMissing = true;
    bool takesPresent = true;
    std::optional<Test> above;
    std::optional<Test> atMost;
    std::optional<CategorySet> among;
    CategorySet notAmong;

    void narrowBy(const Test& test, bool yes, const Feature& column) {
        takesMissing = takesMissing && test.missingLeft() == yes;
        if (test.kind() == Test::Kind::IsPresent) {
            takesPresent = takesPresent && yes;
        } else if (test.kind() == Test::Kind::AtMost) {
            if (yes && (!atMost || test.threshold() < atMost->threshold()))
                atMost = test;
            if (!yes && (!above || test.threshold() > above->threshold()))
                above = test;
        } else if (const CategorySet tested = test.categories(column); !yes) {
            CategorySet both;
            std::ranges::set_union(notAmong, tested, std::back_inserter(both));
            notAmong = std::move(both);
        } else {
            CategorySet common;
            std::ranges::set_intersection(among.value_or(tested), tested, std::back_inserter(common));
            among = std::move(common);
        }
        if (among)
            std::erase_if(*among,
                          [&](std::uint32_t category) { return std::ranges::binary_search(notAmong, category); });
        if ((among && among->empty()) || (above && atMost && above->threshold() >= atMost->threshold()))
            takesPresent = false;
    }
};

/// In the order in which the path first meets their columns.
std::vector<ColumnCondition> conditionsOn(const Schema& schema, const Tree& tree, NodeIndex index) {
    std::vector<ColumnCondition> conditions;
    for (auto below = static_cast<unsigned>(depthOf(index)); below-- > 0;) {
        const NodeIndex child = index >> below;
        const Test& test = tree.find(child / 2)->test;
        auto own = std::ranges::find(conditions, test.feature(), &ColumnCondition::feature);
        if (own == conditions.end())
            own = conditions.insert(own, {.feature = test.feature()});
        own->narrowBy(test, child % 2 == 0, schema.features[test.feature()]);
    }
    for (const ColumnCondition& ofPair : conditions) // where a pair is present, so are its columns
        if (const ColumnPair* pair = schema.pairAt(ofPair.feature); pair != nullptr && !ofPair.takesMissing)
            for (ColumnCondition& other : conditions)
                if (other.takesPresent &&
                    (std::cmp_equal(other.feature, pair->first) || std::cmp_equal(other.feature, pair->second)))
                    other.takesMissing = false;
    return conditions;
}

std::string listOfCategories(const CategorySet& set, const Feature& column, std::size_t most) {
    std::vector<std::string> names;
    for (const std::uint32_t category : set)
        names.push_back(column.categories[category]);
    if (names.size() == 1)
        return names.front();
    sortNaturally(names);
    if (most > 0 && names.size() > most + 1) {
        names.resize(most);
        names.push_back("and " + countText(set.size() - most) + " more");
    }
    return "in {" + joined(names, ", ") + "}";
}

/// What it asks of a value that is present. Empty if any will do.
std::string rangeText(const ColumnCondition& condition, const Feature& column, const SegmentStyle& style) {
    const auto textOf = [&](const Test& test) {
        return thresholdText(test.threshold(), column.style, style.digitsOf(test));
    };
    if (condition.atMost)
        return (condition.above ? textOf(*condition.above) + " < " : "") + column.name + " ≤ " +
               textOf(*condition.atMost);
    if (condition.above)
        return column.name + " > " + textOf(*condition.above);
    if (condition.among)
        return column.name + " is " + listOfCategories(*condition.among, column, style.mostCategories);
    if (!condition.notAmong.empty())
        return column.name + " is not " + listOfCategories(condition.notAmong, column, style.mostCategories);
    return {};
}

std::string conditionText(const ColumnCondition& condition, const Feature& column, const SegmentStyle& style) {
    // Only a wrong reconstruction has a leaf that takes anything, or nothing.
    if (!condition.takesPresent)
        return column.name + (condition.takesMissing ? " is missing" : " is nothing");
    const std::string range = rangeText(condition, column, style);
    if (range.empty())
        return column.name + (condition.takesMissing ? " is anything" : " is present");
    return condition.takesMissing && column.hasMissing ? "(" + range + " or is missing)" : range;
}

} // namespace

std::string describeSegment(const Schema& schema, const Tree& tree, NodeIndex index, const SegmentStyle& style) {
    std::vector<std::string> texts;
    for (const ColumnCondition& condition : conditionsOn(schema, tree, index))
        texts.push_back(conditionText(condition, schema.features[condition.feature], style));
    return joined(texts, " and ");
}

std::vector<const Node*> leavesByRisk(const Schema& schema, const Tree& tree, std::optional<std::size_t> positive) {
    std::vector<const Node*> leaves;
    for (const Node& node : tree.nodes())
        if (node.isLeaf())
            leaves.push_back(&node);
    std::ranges::stable_sort(leaves, {}, [&](const Node* leaf) {
        if (schema.task == Task::Regression)
            return std::pair(0.0, -leaf->value);
        const double probability = probabilitiesOf(*leaf, schema.classes.size())[positive.value_or(leaf->label())];
        return std::pair(positive ? 0.0 : leaf->value, -probability);
    });
    return leaves;
}

} // namespace indt
