#include "formats/summary_tensors.h"

#include "formats/json.h"

namespace indt {
namespace {

constexpr const char* damagedSummary = "its summary of the rows is damaged";

Json countsJson(const RowCounts& counts) {
    return {{"rows", counts.rows},
            {"weight", counts.weight},
            {"classes", counts.byClass},
            {"mean", counts.origin},
            {"squares", counts.squares}};
}

RowCounts countsIn(const JsonView& object, const Schema& schema) {
    RowCounts counts{.rows = static_cast<std::size_t>(object["rows"].integer()),
                     .weight = object["weight"].number(-1),
                     .origin = object["mean"].number(),
                     .squares = object["squares"].number(-1)};
    for (const JsonView& weight : object["classes"].items())
        counts.byClass.push_back(weight.number(-1));
    const auto isPart = [&](double weight) { return weight >= 0 && weight <= 2 * counts.weight; };
    require(counts.weight >= 0 && counts.squares >= 0 && std::ranges::all_of(counts.byClass, isPart), damagedSummary);
    require(counts.byClass.size() == (counts.weight > 0 ? schema.classes.size() : 0), damagedSummary);
    return counts;
}

Json scaleJson(const ColumnScale::Figures& scale) {
    return {{"stand_in", scale.standIn},          {"low", scale.low},           {"high", scale.high},
            {"mean", scale.spread.mean},          {"multiple", scale.multiple}, {"divisor", scale.divisor},
            {"deviation", scale.spread.deviation}};
}

ColumnScale scaleIn(const JsonView& object) {
    const ColumnScale::Figures figures{.standIn = object["stand_in"].number(missingValue),
                                       .low = object["low"].number(missingValue),
                                       .high = object["high"].number(missingValue),
                                       .spread = {object["mean"].number(), object["deviation"].number()},
                                       .multiple = object["multiple"].number(),
                                       .divisor = object["divisor"].number(-1)};
    require(figures.spread.deviation > 0 && figures.multiple > 0 && figures.divisor >= 0, damagedSummary);
    return ColumnScale(figures);
}

} // namespace

void putSummary(Tensors& file, const TrainedForest& forest) {
    const RowSummary& summary = *forest.summary;
    Json object{{"all", countsJson(summary.all)},
                {"rarer_class", summary.rarerOfTwo},
                {"own_covers", summary.coverSource == CoverSource::Model}};
    for (const std::optional<ColumnScale>& scale : summary.scales)
        object["scales"].push_back(scale ? scaleJson(scale->figures()) : Json());
    std::vector<std::int64_t> rows;
    for (const std::vector<RowCounts>& tree : summary.nodes)
        for (const RowCounts& counts : tree) {
            rows.push_back(static_cast<std::int64_t>(counts.rows));
            if (isSmallTree(forest.origin))
                object["nodes"].push_back(countsJson(counts));
        }
    file.put("forest.rows", std::move(rows));
    file.metadata["summary"] = jsonText(std::move(object), JsonLayout::Compact);
}

RowSummary getSummary(const Tensors& file, const TrainedForest& forest) {
    const JsonView object = parsedJson(file.text("summary"));
    RowSummary summary{.all = countsIn(object["all"], forest.schema),
                       .rarerOfTwo = static_cast<std::size_t>(object["rarer_class"].integer(-1)),
                       .coverSource = object["own_covers"].flag() ? CoverSource::Model : CoverSource::TrainingRows};
    require(summary.all.weight > 0 && summary.rarerOfTwo < 2, damagedSummary);
    for (const InputColumn& input : forest.data->inputs) {
        const JsonView scale = object["scales"].at(summary.scales.size());
        summary.scales.push_back(input.kind == ColumnKind::Numeric ? std::optional(scaleIn(scale)) : std::nullopt);
    }
    const std::vector<std::int64_t> rows = file.get<std::int64_t>("forest.rows", {nodeCount(forest.trees)});
    std::size_t at = 0;
    for (const Tree& tree : forest.trees)
        for (RowCounts& counts : summary.nodes.emplace_back(tree.size())) {
            if (isSmallTree(forest.origin))
                counts = countsIn(object["nodes"].at(at), forest.schema);
            counts.rows = static_cast<std::size_t>(rows[at++]);
        }
    return summary;
}

} // namespace indt
