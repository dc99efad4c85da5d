#include "views/node_advice.h"

#include "base/text.h"
#include "run/class_choices.h"
#include "tree/segments.h"
#include "tree/wording.h"
#include "workflow/pinning.h"

namespace indt {
namespace {

/// Words, and a number to sort by.
std::pair<std::string, double> figureOfRows(const Schema& schema, const RowCounts& counts,
                                            std::optional<std::size_t> positive) {
    if (counts.rows == 0)
        return {"", -infinity};
    if (schema.task == Task::Regression)
        return {"mean " + describePrediction(schema, counts.meanTarget(), 4), counts.meanTarget()};
    const auto commonest = static_cast<std::size_t>(std::ranges::max_element(counts.byClass) - counts.byClass.begin());
    const std::size_t label = positive.value_or(commonest);
    const double share = counts.byClass[label] / counts.weight;
    return {wholePercentText(share) + " " + shortened(describeOutcome(schema, label), 40),
            share - 2 * static_cast<double>(label)};
}

std::vector<CategoryRows> categoriesAmong(const LabelledRows& data, const Condition& condition,
                                          std::optional<std::size_t> positive) {
    std::map<std::uint32_t, RowCounts> counts;
    for (const std::uint32_t category : condition.categories)
        counts[category] = {};
    for (const Row row : data.rows)
        if (const double cell = data.features.at(row, condition.feature); !std::isnan(cell))
            counts[static_cast<std::uint32_t>(cell)].add(data, row);
    std::multimap<double, CategoryRows, std::greater<>> ranked;
    for (const auto& [category, own] : counts) {
        const auto [figure, key] = figureOfRows(data.schema, own, positive);
        ranked.emplace(key, CategoryRows{category, own.rows, figure});
    }
    std::vector<CategoryRows> categories;
    for (const auto& [key, own] : ranked)
        categories.push_back(own);
    return categories;
}

} // namespace

NodeAdvice adviceOn(const Induction& found, std::size_t tree, NodeIndex node, const NodeAdvice* earlier,
                    const JobControl& control) {
    constexpr std::size_t mostRivals = 10;
    constexpr std::size_t mostCategoriesNamed = 4;
    const SmallTree& small = found.trees[tree];
    const Schema& schema = small.basis->schema;
    const Advisor& advisor = *found.advisor;
    const Splits splits = splitsOf(small.tree, schema);
    const Rows rows = advisor.rowsAt(splits, node);
    Rows inData;
    for (const Row row : rows)
        inData.push_back(advisor.problem().rows[row]);
    const LabelledRows data = small.basis->labelled(inData);
    const auto positive = positiveClassOf(*found.basis, found.options);

    NodeAdvice advice{.advisor = found.advisor,
                      .node = node,
                      .segment = describeSegment(schema, small.tree, node,
                                                 {[](const Test&) { return typedDigits; }, mostCategoriesNamed}),
                      .rows = rows.size(),
                      .figure = figureOfRows(schema, countAll(data), positive).first,
                      .pinned = small.standing.pinned.contains(node)};
    for (NodeIndex parent = node / 2; parent > 0; parent /= 2)
        advice.above[parent] = splits.at(parent);
    const bool sameRows = earlier != nullptr && earlier->advisor == advice.advisor && earlier->node == node &&
                          earlier->above == advice.above;
    advice.rivals = sameRows ? earlier->rivals : advisor.bestTests(rows, mostRivals, control);
    if (!splits.contains(node))
        return advice;

    const Condition& condition = splits.at(node);
    advice.present = advisor.rated(condition, rows);
    if (condition.kind == Condition::Kind::AtMost)
        advice.threshold = thresholdToType(condition.threshold, *small.basis, condition.feature);
    if (schema.features[condition.feature].kind == ColumnKind::Numeric)
        advice.cuts = advisor.gainsAlong(condition.feature, condition.missingLeft, rows);
    else
        advice.categories = categoriesAmong(data, condition, positive);
    return advice;
}

} // namespace indt
