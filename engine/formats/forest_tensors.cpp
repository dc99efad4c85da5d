#include "formats/forest_tensors.h"

#include "base/unicode.h"
#include "data/limits.h"
#include "formats/json.h"
#include "formats/schema_tensors.h"
#include "formats/search_json.h"
#include "formats/summary_tensors.h"
#include "run/class_choices.h"
#include "splitting/row_splitter.h"

#include <algorithm>
#include <filesystem>

namespace indt {
namespace {

std::string columnName(std::size_t input) {
    return "data." + std::to_string(input);
}

/// Without its folder, and as the header will hold it: the checksum covers these very bytes.
std::string fileNameOf(const std::string& path) {
    return utf8Of(unicodeOf(std::filesystem::path(path).filename().string()));
}

void lendValues(Tensors& file, const std::string& name, const Values& values) {
    file.lend<double>(name, {values->size()}, [values](const ByteSink& sink) { sink(bytesOf<double>(*values)); });
}

void putCells(Tensors& file, const Dataset& data) {
    for (std::size_t input = 0; input < data.inputs.size(); ++input)
        lendValues(file, columnName(input), data.values.columns[input]);
    lendValues(file, "data.target", data.target);
}

void putData(Tensors& file, const Dataset& data, const RowSplit& split) {
    std::vector<std::size_t> positions;
    Json styles = Json::array();
    for (const auto& input : data.inputs) {
        positions.push_back(input.position);
        styles.push_back(withStyle(input.style, Json::object()));
    }
    Json object{{"source", fileNameOf(data.source)},    {"decimal_comma", data.decimal == DecimalMark::Comma},
                {"file_columns", data.fileColumns},     {"inputs", positions},
                {"target", data.targetColumn.position}, {"styles", styles}};
    if (!data.decimalKnown)
        object["decimal_known"] = false;
    if (data.writtenColumns != data.fileColumns)
        object["written_columns"] = data.writtenColumns;
    if (!data.groups.empty()) {
        object["group"] = data.groups.front().column.position;
        lendValues(file, "data.group", ranked(*data.groups.front().values).ranks);
    }
    if (data.weights) {
        object["weights"] = data.weightPosition;
        lendValues(file, "data.weights", data.weights);
    }
    object["split"] = splitJson(split.method);
    file.metadata["data"] = jsonText(object, JsonLayout::Compact);
    file.put("data.file_row", std::vector<std::int32_t>(data.fileRows.begin(), data.fileRows.end()));
    std::vector<std::uint8_t> heldOut(data.rows());
    for (const Row row : split.heldOut)
        heldOut[row] = 1;
    file.put("data.held_out", heldOut);
}

/// `lent` may be null.
Values getValues(const Tensors& file, const std::string& name, std::size_t rows, const InputColumn& column,
                 const Values& lent) {
    Values values = lent ? lent : std::make_shared<const std::vector<double>>(file.get<double>(name, {rows}));
    const auto isValid = [&](double value) {
        return std::isnan(value) || column.kind == ColumnKind::Numeric || isPosition(value, column.categories.size());
    };
    require(std::ranges::all_of(*values, isValid), "a cell names a category that is not there");
    return values;
}

Dataset getData(const Tensors& file, const Schema& schema, const ReadingOptions& reading, const Dataset* lender) {
    const JsonView object = parsedJson(file.text("data"));
    const std::vector<std::int32_t> fileRows = file.get<std::int32_t>("data.file_row");
    Dataset data{.source = object["source"].text(),
                 .reading = reading,
                 .decimal = object["decimal_comma"].flag() ? DecimalMark::Comma : DecimalMark::Point,
                 .decimalKnown = object["decimal_known"].flag(true),
                 .fileColumns = object["file_columns"].texts(),
                 .writtenColumns =
                     object[object["written_columns"].exists() ? "written_columns" : "file_columns"].texts(),
                 .fileRows = {fileRows.begin(), fileRows.end()}};
    require(data.writtenColumns.size() == data.fileColumns.size(), "its lists of columns disagree");
    require(lender == nullptr || (lender->rows() == fileRows.size() && lender->inputs.size() == schema.inputs()),
            "a forest does not fit the data that it names");
    std::vector<bool> taken(data.fileColumns.size());
    const auto columnAt = [&](const JsonView& value, ColumnKind kind, const std::vector<std::string>& categories) {
        const auto position = static_cast<std::size_t>(value.integer(-1));
        require(position < taken.size() && !taken[position], "a column's position is impossible");
        taken[position] = true;
        return InputColumn{data.fileColumns[position], kind, categories, position};
    };
    for (const Feature& feature : std::span(schema.features).first(schema.inputs())) {
        const std::size_t input = data.inputs.size();
        data.inputs.push_back(columnAt(object["inputs"].at(input), feature.kind, feature.categories));
        data.inputs.back().style = styleIn(object["styles"].at(input));
        data.values.columns.push_back(getValues(file, columnName(input), fileRows.size(), data.inputs.back(),
                                                lender != nullptr ? lender->values.columns[input] : nullptr));
    }
    data.targetColumn =
        columnAt(object["target"], schema.task == Task::Regression ? ColumnKind::Numeric : ColumnKind::Categorical,
                 schema.classes);
    data.targetColumn.style = schema.targetStyle;
    data.target = getValues(file, "data.target", fileRows.size(), data.targetColumn,
                            lender != nullptr ? lender->target : nullptr);
    require(std::all_of(data.target->begin(), data.target->end(), [](double value) { return std::isfinite(value); }),
            "a row has no target");
    if (object["group"].exists()) { // only as numbers, which tell the groups apart and name nobody
        const auto position = static_cast<std::size_t>(object["group"].integer(-1));
        require(position < data.fileColumns.size(), "a column's position is impossible");
        const InputColumn column{.name = data.fileColumns[position], .position = position};
        data.groups = {{column, getValues(file, "data.group", fileRows.size(), column, nullptr), true}};
    }
    if (object["weights"].exists()) {
        const InputColumn column = columnAt(object["weights"], ColumnKind::Numeric, {});
        data.weightPosition = column.position;
        data.weights = getValues(file, "data.weights", fileRows.size(), column, nullptr);
        require(std::ranges::all_of(*data.weights, [](double weight) { return weight > 0 && weight < infinity; }),
                "a row's weight is impossible");
    }
    return data;
}

RowSplit getSplit(const Tensors& file, std::size_t rows) {
    RowSplit split{.method = splitIn(parsedJson(file.text("data"))["split"])};
    Row row = 0;
    for (const std::uint8_t heldOut : file.get<std::uint8_t>("data.held_out", {rows}))
        (heldOut != 0 ? split.heldOut : split.training).push_back(row++);
    require(holdsSummary(file) ? rows == 0 : !split.training.empty(), "it has no training rows");
    return split;
}

/// Every tree's nodes, one after another.
struct NodeColumns {
    std::vector<std::int32_t> sizes;
    std::vector<std::int64_t> index;
    std::vector<std::int32_t> feature;
    std::vector<std::uint8_t> missingLeft;
    std::vector<double> value;
    std::vector<double> gain;
    std::vector<double> cover;
};

template <class Stored, class Field>
void lendField(Tensors& file, const std::string& name, const Forest& forest, Field field) {
    file.lend<Stored>(name, {nodeCount(forest)}, [&forest, field](const ByteSink& sink) {
        std::vector<Stored> values;
        for (const Tree& tree : forest) {
            values.clear();
            for (const Node& node : tree.nodes())
                values.push_back(static_cast<Stored>(std::invoke(field, node)));
            sink(bytesOf<Stored>(values));
        }
    });
}

/// Every leaf's probabilities that are not zero, one after another.
struct ShareColumns {
    std::vector<std::int32_t> counts; ///< per leaf
    std::vector<std::int32_t> labels;
    std::vector<double> probabilities;
};

void putShares(Tensors& file, const Forest& forest) {
    ShareColumns all;
    for (const Tree& tree : forest)
        for (const Node& node : tree.nodes()) {
            if (node.isLeaf())
                all.counts.push_back(static_cast<std::int32_t>(node.shares.size()));
            for (const Share& share : node.shares) {
                all.labels.push_back(static_cast<std::int32_t>(share.label));
                all.probabilities.push_back(share.probability);
            }
        }
    file.put("forest.share_count", std::move(all.counts));
    file.put("forest.share_class", std::move(all.labels));
    file.put("forest.share", std::move(all.probabilities));
}

/// Version 1 has every class's probability, zero or not.
ShareColumns getDenseShares(const Tensors& file, std::size_t leaves, std::size_t classes) {
    const std::vector<double> dense = file.get<double>("forest.shares", {leaves * classes});
    ShareColumns all{std::vector<std::int32_t>(leaves)};
    for (std::size_t at = 0; at < dense.size(); ++at)
        if (dense[at] != 0) {
            ++all.counts[at / classes];
            all.labels.push_back(static_cast<std::int32_t>(at % classes));
            all.probabilities.push_back(dense[at]);
        }
    return all;
}

std::vector<std::vector<Share>> getShares(const Tensors& file, std::size_t leaves, std::size_t classes) {
    const ShareColumns all =
        file.tensors.contains("forest.shares")
            ? getDenseShares(file, leaves, classes)
            : ShareColumns{file.get<std::int32_t>("forest.share_count", {leaves}),
                           file.get<std::int32_t>("forest.share_class"), file.get<double>("forest.share")};
    const char* impossible = "a probability is impossible";
    require(all.labels.size() == all.probabilities.size(), impossible);
    std::vector<std::vector<Share>> shares(leaves);
    std::size_t at = 0;
    for (std::size_t leaf = 0; leaf < leaves; ++leaf)
        for (std::int32_t entry = 0; entry < all.counts[leaf]; ++entry, ++at) {
            require(at < all.labels.size() && isPosition(all.labels[at], classes), impossible);
            require(entry == 0 || all.labels[at] > all.labels[at - 1], impossible);
            require(all.probabilities[at] > 0 && all.probabilities[at] <= 1, impossible);
            shares[leaf].push_back({static_cast<std::uint32_t>(all.labels[at]), all.probabilities[at]});
        }
    return shares;
}

void putTrees(Tensors& file, const Forest& forest) {
    std::vector<std::int32_t> sizes;
    for (const Tree& tree : forest)
        sizes.push_back(static_cast<std::int32_t>(tree.size()));
    file.put("forest.sizes", sizes);
    lendField<std::int64_t>(file, "forest.index", forest, &Node::index);
    lendField<std::int32_t>(file, "forest.feature", forest, [](const Node& node) { return node.test.feature(); });
    lendField<std::uint8_t>(file, "forest.missing_left", forest,
                            [](const Node& node) { return node.test.missingLeft(); });
    lendField<double>(file, "forest.value", forest, &Node::number);
    lendField<double>(file, "forest.gain", forest, &Node::gain);
    lendField<double>(file, "forest.cover", forest, &Node::cover);
}

bool isValidAnswer(double value, const Schema& schema) {
    return schema.hasValueLeaves() ? std::isfinite(value) : isPosition(value, schema.classes.size());
}

bool isValidTest(const Feature& feature, double cut, bool missingLeft) {
    if (feature.cuts.empty() || (missingLeft && !feature.hasMissing))
        return false;
    return cut == presenceCut ||
           (feature.kind == ColumnKind::Numeric ? std::isfinite(cut) : isPosition(cut, feature.categoryTests()));
}

Node nodeAt(const NodeColumns& all, std::size_t at, const Schema& schema) {
    const char* impossible = "a node holds an impossible test or answer";
    Node node{.index = static_cast<NodeIndex>(all.index[at]), .gain = all.gain[at], .cover = all.cover[at]};
    require(std::isfinite(node.cover) && node.cover >= 0, "a node's cover is impossible");
    const int feature = all.feature[at];
    const bool missingLeft = all.missingLeft[at] != 0;
    if (feature == Test::noFeature) {
        require(isValidAnswer(all.value[at], schema), impossible);
        node.value = all.value[at];
        return node;
    }
    require(isPosition(feature, schema.features.size()) &&
                isValidTest(schema.features[feature], all.value[at], missingLeft),
            impossible);
    node.test = Test::atCut(schema, feature, all.value[at], missingLeft);
    return node;
}

Forest getTrees(const Tensors& file, const Schema& schema) {
    NodeColumns all{file.get<std::int32_t>("forest.sizes"), file.get<std::int64_t>("forest.index")};
    const TensorShape perNode{all.index.size()};
    all.feature = file.get<std::int32_t>("forest.feature", perNode);
    all.missingLeft = file.get<std::uint8_t>("forest.missing_left", perNode);
    all.value = file.get<double>("forest.value", perNode);
    all.gain = file.get<double>("forest.gain", perNode);
    if (file.tensors.contains("forest.cover")) // from version 3
        all.cover = file.get<double>("forest.cover", perNode);
    all.cover.resize(all.index.size());
    const auto leaves = static_cast<std::size_t>(std::count(all.feature.begin(), all.feature.end(), Test::noFeature));
    std::vector<std::vector<Share>> shares;
    if (schema.hasProbabilities())
        shares = getShares(file, leaves, schema.classes.size());
    require(!all.sizes.empty() && all.sizes.size() <= limits::trees, "the number of trees is impossible");
    require(!schema.probabilitiesBesideClass || all.sizes.size() == 1, "its small tree is several trees");
    require(!schema.boosting || schema.boosting->treeClasses.size() == all.sizes.size(), "not every tree has a class");

    Forest forest;
    std::size_t at = 0;
    std::size_t leaf = 0;
    for (const std::int32_t size : all.sizes) {
        require(size > 0 && static_cast<std::size_t>(size) <= all.index.size() - at, "a tree's size is impossible");
        std::vector<Node> nodes(size);
        for (Node& node : nodes) {
            node = nodeAt(all, at, schema);
            if (node.isLeaf() && schema.hasProbabilities())
                node.shares = std::move(shares[leaf++]);
            ++at;
        }
        forest.emplace_back(std::move(nodes));
    }
    return forest;
}

Json remarksJson(const ImportRemarks& remarks) {
    Json object{{"notes", remarks.notes}, {"missing_sides_lost", remarks.missingSidesLost}};
    for (const auto& [column, low, high, besides] : remarks.ranges)
        object["ranges"].push_back({{"column", column}, {"low", low}, {"high", high}, {"besides", besides}});
    return object;
}

ImportRemarks remarksIn(const JsonView& object, const Schema& schema) {
    ImportRemarks remarks{object["notes"].texts(), object["missing_sides_lost"].flag()};
    for (const JsonView& range : object["ranges"].items()) {
        require(isPosition(range["column"].number(-1), schema.inputs()), "a range names a column that is not there");
        remarks.ranges.push_back({static_cast<std::size_t>(range["column"].integer()), range["low"].number(-infinity),
                                  range["high"].number(infinity)});
        for (const JsonView& cell : range["besides"].items())
            remarks.ranges.back().besides.push_back(cell.number());
    }
    return remarks;
}

} // namespace

Json splitJson(const SplitMethod& method) {
    return {{"group", method.groupColumn},
            {"by_time", method.byTime},
            {"time", method.timeColumn},
            {"repeats", method.copiesTogether},
            {"parted", method.partedGroups}};
}

SplitMethod splitIn(const JsonView& object) {
    return {object["group"].text(), object["by_time"].flag(), object["time"].text(), object["repeats"].flag(),
            object["parted"].text()};
}

void putTrainedForest(Tensors& file, const TrainedForest& forest, Cells cells) {
    file.metadata["origin"] = originNames[static_cast<std::size_t>(forest.origin)];
    if (!forest.importedFrom.empty())
        file.metadata["imported_from"] = fileNameOf(forest.importedFrom);
    if (forest.importRemarks != ImportRemarks())
        file.metadata["import"] = jsonText(remarksJson(forest.importRemarks), JsonLayout::Compact);
    if (forest.search)
        file.metadata["search"] = jsonText(searchJson(*forest.search, forest.schema), JsonLayout::Compact);
    putSchema(file, forest.schema);
    putData(file, *forest.data, forest.split);
    if (cells == Cells::Stored)
        putCells(file, *forest.data);
    putTrees(file, forest.trees);
    if (forest.schema.hasProbabilities())
        putShares(file, forest.trees);
    if (forest.summary)
        putSummary(file, forest);
}

TrainedForest getTrainedForest(const Tensors& file, const Settings& settings, const Dataset* lender) {
    const auto origin = namedIn<Origin>(originNames, file.text("origin"), "its forest's origin is unknown");
    TrainedForest forest{
        .options = settings.forest, .origin = origin, .schema = getSchema(file), .importOptions = settings.importing};
    if (file.metadata.contains("imported_from"))
        forest.importedFrom = file.text("imported_from");
    else if (forest.origin == Origin::Imported) // the first release did not keep the name
        forest.importedFrom = "MODEL.onnx";
    if (file.metadata.contains("import"))
        forest.importRemarks = remarksIn(parsedJson(file.text("import")), forest.schema);
    require(forest.origin == Origin::Imported || !forest.schema.boosting, "its boosted trees were not imported");
    for (const Feature& feature : forest.schema.features) {
        require(forest.origin != Origin::Grown || feature.sets.empty(), "its grown trees have sets of categories");
        require(forest.origin != Origin::Grown || feature.cuts.size() <= limits::cuts, "a grid is too long");
    }
    forest.data = std::make_shared<const Dataset>(getData(file, forest.schema, settings.reading, lender));
    forest.split = completedSplit(*forest.data, getSplit(file, forest.data->rows()));
    forest.features = forest.schema.featuresOf(forest.data->values);
    forest.rowsInDoubt = forest.importRemarks.rowsInDoubt(forest.features);
    forest.trees = getTrees(file, forest.schema);
    if (holdsSummary(file))
        forest.summary = std::make_shared<const RowSummary>(getSummary(file, forest));
    if (file.metadata.contains("search")) {
        forest.search = searchIn(parsedJson(file.text("search")), settings.induction, forest);
        forest.costs = costsOf(forest, settings.induction);
    }
    return forest;
}

} // namespace indt
