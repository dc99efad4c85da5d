#include "tree/row_counts.h"

#include "base/text.h"

#include <algorithm>

namespace indt {
namespace {

std::string meanAndSpread(const Schema& schema, const RowCounts& counts) {
    const double mean = counts.meanTarget();
    const double deviation = std::sqrt(counts.squares / counts.weight);
    // The mean gets three digits at the scale on which the targets vary, and at least four of its own.
    const double above = std::log10(std::max(std::abs(mean) / schema.targetSpread.deviation, 1.0));
    const int digits = std::clamp(3 + static_cast<int>(above), 4, allDigits);
    return "mean " + valueText(mean, schema.targetStyle, digits) + " ± " + spreadText(deviation, schema.targetStyle);
}

} // namespace

double LabelledRows::totalWeight() const {
    double total = 0;
    for (const Row row : rows)
        total += weightOf(row);
    return total;
}

void RowCounts::add(const LabelledRows& data, Row row) {
    if (data.schema.task == Task::Regression) {
        add({.rows = 1, .weight = data.weightOf(row), .origin = data.target[row]});
        return;
    }
    ++rows;
    weight += data.weightOf(row);
    byClass.resize(data.schema.classes.size());
    byClass[data.labelOf(row)] += data.weightOf(row);
}

void RowCounts::add(const RowCounts& other) {
    if (rows == 0)
        origin = other.origin;
    const double own = weight;
    const double others = other.weight;
    const double othersSum = other.offsetSum + others * (other.origin - origin);
    if (rows > 0 && other.rows > 0) { // Chan's update
        const double gap = offsetSum / own - othersSum / others;
        squares += gap * gap * own * others / (own + others);
    }
    rows += other.rows;
    weight += other.weight;
    offsetSum += othersSum;
    squares += other.squares;
    byClass.resize(std::max(byClass.size(), other.byClass.size()));
    std::transform(other.byClass.begin(), other.byClass.end(), byClass.begin(), byClass.begin(), std::plus());
}

RowCounts countAll(const LabelledRows& data) {
    RowCounts counts;
    for (const Row row : data.rows)
        counts.add(data, row);
    return counts;
}

std::vector<RowCounts> countRows(const Tree& tree, const LabelledRows& data, const JobControl& control) {
    std::vector<RowCounts> counts(tree.size());
    for (const Row row : data.rows) {
        control.throwIfStopped();
        counts[tree.positionOf(tree.leafOf(data.schema, data.features, row))].add(data, row);
    }
    for (std::size_t position = tree.size(); position-- > 0;)
        if (const Node& node = tree.nodes()[position]; !node.isLeaf()) {
            counts[position].add(counts[node.left]);
            counts[position].add(counts[node.left + 1]);
        }
    return counts;
}

std::vector<std::string> describeTargets(const Schema& schema, const RowCounts& counts) {
    if (counts.weight == 0)
        return {};
    if (schema.task == Task::Regression)
        return {meanAndSpread(schema, counts)};
    std::vector<std::size_t> labels;
    for (std::size_t label = 0; label < counts.byClass.size(); ++label)
        if (counts.byClass[label] > 0)
            labels.push_back(label);
    std::ranges::stable_sort(labels, std::greater(), [&](std::size_t label) { return counts.byClass[label]; });
    std::vector<std::string> shares;
    for (const std::size_t label : labels)
        shares.push_back(shortened(schema.classes[label], 100) + ": " +
                         wholePercentText(counts.byClass[label] / counts.weight));
    return shares;
}

std::string describeCounts(const Schema& schema, const RowCounts& counts, std::string_view noun) {
    constexpr std::size_t mostClasses = 10;
    std::vector<std::string> targets = describeTargets(schema, counts);
    if (const std::size_t all = targets.size(); all > mostClasses) {
        targets.resize(mostClasses);
        targets.push_back("and " + countText(all - mostClasses) + " more");
    }
    return counted(counts.rows, noun) + (targets.empty() ? "" : " (" + joined(targets, ", ") + ")");
}

} // namespace indt
