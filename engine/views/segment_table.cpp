#include "views/segment_table.h"

#include "base/text.h"
#include "formats/threshold_digits.h"
#include "run/class_choices.h"
#include "tree/segments.h"
#include "tree/wording.h"
#include "workflow/segment_rates.h"

namespace indt {
namespace {

std::string figureName(const Schema& schema) {
    return schema.task == Task::Regression ? "mean" : "rate";
}

/// Begins a row with its number and its conditions.
void addSegment(SegmentTable& table, const std::string& conditions) {
    table.keys.push_back({static_cast<double>(table.cells.size()), missingValue});
    table.cells.push_back({std::to_string(table.cells.size()), conditions});
}

void addCell(SegmentTable& table, const std::string& text, double key) {
    table.cells.back().push_back(text);
    table.keys.back().push_back(key);
}

void addRowsAndRate(SegmentTable& table, const Schema& schema, std::size_t rows, double rate) {
    addCell(table, countText(rows), static_cast<double>(rows));
    addCell(table, rateText(schema, rate), rate);
}

void addHeldOut(SegmentTable& table, const Schema& schema, std::size_t rows, const Estimate& rate) {
    addRowsAndRate(table, schema, rows, rate.value);
    addCell(table,
            std::isnan(rate.value) ? "too few rows" : rateText(schema, rate.low) + " to " + rateText(schema, rate.high),
            rate.low);
}

std::string sentenceOnRate(const Schema& schema, std::size_t label) {
    return "A rate is the share of rows whose " + inQuotes(schema.target) + " is " + inQuotes(schema.classes[label]) +
           ".";
}

std::string captionOfSegments(const TrainedForest& forest) {
    if (forest.schema.task == Task::Regression)
        return "Every row is in one segment.";
    const auto positive = positiveClassOf(forest);
    return (positive ? sentenceOnRate(forest.schema, *positive)
                     : "A rate is the share of rows for which the answer is right.") +
           " Every row is in one segment. " + sentenceOnAnswers(forest);
}

} // namespace

std::string rateText(const Schema& schema, double rate) {
    if (std::isnan(rate))
        return "–";
    return schema.task == Task::Regression ? describePrediction(schema, rate, 4) : percentText(rate);
}

SegmentTable segmentTableOf(const TrainedForest& forest) {
    constexpr std::size_t mostCategories = 12;
    const Schema& schema = forest.schema;
    const Tree& tree = forest.trees.front();
    const std::string figure = figureName(schema);
    ThresholdDigits digits(forest.features);
    const SegmentStyle style{[&](const Test& test) { return digits.of(test); }, mostCategories};
    SegmentTable table{.cells = {{"#", "Segment", "Answer", "Training rows", "Training " + figure, "Held-out rows",
                                  "Held-out " + figure, "95% interval"}},
                       .caption = captionOfSegments(forest)};
    for (const SegmentRate& segment : segmentRatesOf(forest, tree)) {
        const std::string conditions = describeSegment(schema, tree, segment.leaf->index, style);
        addSegment(table, conditions.empty() ? "all rows" : conditions);
        addCell(table, describePrediction(schema, segment.leaf->value, 4), segment.leaf->value);
        addRowsAndRate(table, schema, segment.trainingRows, segment.trainingRate);
        addHeldOut(table, schema, segment.heldOutRows, segment.heldOutRate);
    }
    return table;
}

SegmentTable segmentTableOf(const Schema& schema, std::span<const Band> bands, std::optional<std::size_t> label) {
    const std::string figure = figureName(schema);
    SegmentTable table{
        .cells = {{"#", "Segment", "Mean answer", "Held-out rows", "Held-out " + figure, "95% interval"}},
        .caption = "The held-out rows, in about equal parts by the model's answer. " +
                   (label ? sentenceOnRate(schema, *label) : "")};
    for (std::size_t at = bands.size(); at-- > 0;) {
        const Band& band = bands[at];
        const std::string least = rateText(schema, band.least);
        const std::string most = rateText(schema, band.most);
        addSegment(table, joined(least == most ? std::vector<std::string>{"answers of", least}
                                               : std::vector<std::string>{"answers from", least, "to", most},
                                 " "));
        addCell(table, rateText(schema, band.answered), band.answered);
        addHeldOut(table, schema, band.rows, band.observed);
    }
    return table;
}

} // namespace indt
