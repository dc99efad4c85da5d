#include "formats/schema_tensors.h"

#include "data/limits.h"
#include "formats/json.h"

#include <algorithm>

namespace indt {
namespace {

Json withSpread(const Spread& spread, Json object) {
    object["mean"] = spread.mean;
    object["deviation"] = spread.deviation;
    return object;
}

Spread spreadIn(const JsonView& object) {
    const Spread spread{object["mean"].number(), object["deviation"].number()};
    require(std::isfinite(spread.mean) && std::isfinite(spread.deviation) && spread.deviation > 0,
            "a column's deviation is impossible");
    return spread;
}

Json rotationJson(const Rotation& rotation) {
    Json inputs = Json::array();
    for (std::size_t term = 0; term < rotation.columns.size(); ++term)
        inputs.push_back(withSpread(rotation.spreads[term], {{"column", rotation.columns[term]}}));
    return {{"inputs", inputs}, {"loadings", rotation.loadings}};
}

Json pairsJson(const Schema& schema) {
    Json pairs = Json::array();
    for (const auto& [first, second, factor] : schema.pairs)
        pairs.push_back(
            Json{{"column", schema.inputs() + pairs.size()}, {"first", first}, {"second", second}, {"factor", factor}});
    return pairs;
}

std::vector<ColumnPair> pairsIn(const JsonView& list, std::span<const Feature> features) {
    const char* impossible = "a pair of columns is impossible";
    require(list.size() < features.size(), impossible);
    const std::size_t inputs = features.size() - list.size();
    const auto columnIn = [&](const JsonView& value) {
        require(isPosition(value.number(-1), inputs) && features[value.integer()].kind == ColumnKind::Numeric,
                impossible);
        return static_cast<std::size_t>(value.integer());
    };
    std::vector<ColumnPair> pairs;
    for (const JsonView& pair : list.items()) {
        require(features[inputs + pairs.size()].kind == ColumnKind::Numeric && pair["factor"].isNumber(), impossible);
        pairs.push_back({columnIn(pair["first"]), columnIn(pair["second"]), pair["factor"].number()});
    }
    return pairs;
}

Json columnJson(const Feature& feature) {
    Json column{{"name", feature.name},
                {"type", feature.kind == ColumnKind::Numeric ? "numeric" : "categorical"},
                {"has_missing", feature.hasMissing}};
    if (feature.kind == ColumnKind::Categorical)
        column["categories"] = feature.categories;
    return withSpread(feature.spread, withStyle(feature.style, column));
}

std::vector<double> getGrid(const Tensors& file, const std::string& name, bool mayEndInPresence) {
    std::vector<double> grid = file.get<double>(name);
    for (std::size_t at = 0; at < grid.size(); ++at)
        require((std::isfinite(grid[at]) || (mayEndInPresence && grid[at] == presenceCut)) &&
                    (at == 0 || grid[at - 1] < grid[at]),
                "a grid is out of order");
    return grid;
}

std::vector<std::size_t> positionsIn(const JsonView& list, std::size_t count) {
    std::vector<std::size_t> positions;
    for (const JsonView& item : list.items()) {
        require(isPosition(item.number(-1), count), "it names a column, class or category that is not there");
        positions.push_back(static_cast<std::size_t>(item.integer()));
    }
    return positions;
}

std::vector<std::size_t> ascendingPositionsIn(const JsonView& list, std::size_t count) {
    std::vector<std::size_t> positions = positionsIn(list, count);
    require(std::ranges::adjacent_find(positions, std::greater_equal()) == positions.end(), "a list is out of order");
    return positions;
}

/// With what only decoding needs: the JSON export has these in its trees.
Json decodingJson(const Schema& schema) {
    Json object = schemaJson(schema);
    Json columns = Json::array();
    for (const Feature& feature : schema.features) {
        Json column = columnJson(feature);
        Json sets = Json::array();
        for (const CategorySet& set : feature.sets)
            sets.push_back(set);
        if (!sets.empty())
            column["category_sets"] = sets;
        if (feature.thresholdsBetweenCuts)
            column["between_cuts"] = true;
        columns.push_back(column);
    }
    object["columns"] = columns;
    if (schema.leavesBetweenLevels)
        object["between_levels"] = true;
    if (schema.probabilitiesBesideClass)
        object["probabilities_beside_class"] = true;
    if (schema.boosting) {
        Json boosting = withSpread(schema.boosting->leafSpread, boostingJson(*schema.boosting));
        boosting["tree_classes"] = schema.boosting->treeClasses;
        object["boosting"] = boosting;
    }
    return object;
}

Feature featureIn(const JsonView& object, const Tensors& file, std::size_t index) {
    Feature feature{object["name"].text(),
                    object["type"].text() == "numeric" ? ColumnKind::Numeric : ColumnKind::Categorical,
                    object["categories"].texts(),
                    getGrid(file, "cuts." + std::to_string(index), true),
                    object["has_missing"].flag(),
                    spreadIn(object),
                    styleIn(object)};
    for (const JsonView& set : object["category_sets"].items()) {
        const std::vector<std::size_t> members = ascendingPositionsIn(set, feature.categories.size());
        require(!members.empty(), "a set of categories is empty");
        feature.sets.emplace_back(members.begin(), members.end());
    }
    for (std::size_t cut = 0; feature.kind == ColumnKind::Categorical && cut < feature.finiteCuts(); ++cut)
        require(isPosition(feature.cuts[cut], feature.categoryTests()), "a cut names a category that is not there");
    feature.thresholdsBetweenCuts = object["between_cuts"].flag();
    require(!feature.thresholdsBetweenCuts || (feature.kind == ColumnKind::Numeric && feature.finiteCuts() > 0 &&
                                               feature.cuts.size() <= limits::cuts),
            "a grid does not suit its column");
    return feature;
}

} // namespace

Json withStyle(const ValueStyle& style, Json object) {
    if (style.isTime())
        object["unit"] = unitNames[static_cast<std::size_t>(style.unit)];
    if (!style.sign.empty())
        object["sign"] = style.sign;
    if (style.order)
        object["date_order"] = dateOrderNames[static_cast<std::size_t>(*style.order)];
    if (style.decimals > 0)
        object["second_decimals"] = style.decimals;
    if (style.utc)
        object["utc"] = true;
    if (style.foreignMonths)
        object["foreign_months"] = true;
    if (style.wholeCodes)
        object["whole_codes"] = true;
    return object;
}

ValueStyle styleIn(const JsonView& object) {
    ValueStyle style{.sign = object["sign"].text(),
                     .decimals = std::clamp(object["second_decimals"].smallInteger(), 0, mostSecondDecimals),
                     .utc = object["utc"].flag(),
                     .foreignMonths = object["foreign_months"].flag(),
                     .wholeCodes = object["whole_codes"].flag()};
    const char* unknown = "a column's unit or order is unknown";
    if (object["unit"].exists())
        style.unit = namedIn<Unit>(unitNames, object["unit"].text(), unknown);
    if (object["date_order"].exists())
        style.order = namedIn<DateOrder>(dateOrderNames, object["date_order"].text(), unknown);
    return style;
}

Rotation rotationIn(const JsonView& object, std::span<const Feature> features) {
    Rotation rotation;
    for (const JsonView& input : object["inputs"].items()) {
        const auto column = static_cast<std::size_t>(input["column"].integer(-1));
        require(column < features.size() && features[column].kind == ColumnKind::Numeric &&
                    (rotation.columns.empty() || column > rotation.columns.back()),
                "the rotation names a column that is not there");
        rotation.columns.push_back(column);
        rotation.spreads.push_back(spreadIn(input));
    }
    for (const JsonView& loading : object["loadings"].items())
        rotation.loadings.push_back(loading.number());
    require(rotation.loadings.size() == rotation.columns.size() * rotation.columns.size(),
            "the rotation is not square");
    return rotation;
}

std::vector<MissingMarker> missingMarkersIn(const JsonView& object, std::size_t columns) {
    std::vector<MissingMarker> markers;
    for (const std::size_t column : positionsIn(object["zero_is_missing"], columns))
        markers.push_back({column, 0});
    for (const JsonView& marker : object["missing_markers"].items()) {
        require(isPosition(marker["column"].number(-1), columns) && marker["value"].isNumber(),
                "a marker of missing values is impossible");
        markers.push_back({static_cast<std::size_t>(marker["column"].integer()), marker["value"].number()});
    }
    std::ranges::sort(markers, {}, &MissingMarker::column);
    return markers;
}

Json boostingJson(const Boosting& boosting) {
    return {{"link", linkNames[static_cast<std::size_t>(boosting.link)]}, {"start", boosting.start}};
}

Boosting boostingIn(const JsonView& object, std::size_t classes) {
    Boosting boosting{namedIn<Link>(linkNames, object["link"].text(), "its link is unknown")};
    for (const JsonView& start : object["start"].items()) {
        boosting.start.push_back(start.number(missingValue));
        require(std::abs(boosting.start.back()) <= limits::value, "its start is no number, or too large");
    }
    require(boosting.start.size() == std::max<std::size_t>(classes, 1) &&
                (boosting.link == Link::Softmax) == (classes > 0),
            "its start or its link does not fit its classes");
    return boosting;
}

Json schemaJson(const Schema& schema) {
    Json columns = Json::array();
    for (const Feature& feature : schema.features)
        columns.push_back(columnJson(feature));
    Json object{{"columns", columns},
                {"task", schema.task == Task::Regression ? "regression" : "classification"},
                {"vote", schema.vote == Vote::Soft ? "soft" : "majority"},
                {"target", withSpread(schema.targetSpread, withStyle(schema.targetStyle, {{"name", schema.target}}))},
                {"classes", schema.classes}};
    if (schema.rotation)
        object["pca"] = rotationJson(*schema.rotation);
    if (!schema.pairs.empty())
        object["pairs"] = pairsJson(schema);
    if (schema.boosting) {
        object["vote"] = "sum";
        object["boosting"] = boostingJson(*schema.boosting);
    }
    Json zeros = Json::array();
    Json others = Json::array();
    for (const auto& [column, marker] : schema.missingMarkers)
        if (marker == 0)
            zeros.push_back(column);
        else
            others.push_back(Json{{"column", column}, {"value", marker}});
    if (!zeros.empty())
        object["zero_is_missing"] = zeros;
    if (!others.empty())
        object["missing_markers"] = others;
    return object;
}

void putSchema(Tensors& file, const Schema& schema) {
    file.metadata["schema"] = jsonText(decodingJson(schema), JsonLayout::Compact);
    for (std::size_t index = 0; index < schema.features.size(); ++index)
        file.put("cuts." + std::to_string(index), schema.features[index].cuts);
    if (const auto& levels = schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels; !levels.empty())
        file.put("leaf_levels", levels);
}

Schema getSchema(const Tensors& file) {
    const JsonView object = parsedJson(file.text("schema"));
    Schema schema{.task = object["task"].text() == "regression" ? Task::Regression : Task::Classification,
                  .vote = object["vote"].text() == "soft" ? Vote::Soft : Vote::Majority,
                  .target = object["target"]["name"].text(),
                  .classes = object["classes"].texts(),
                  .targetSpread = spreadIn(object["target"]),
                  .targetStyle = styleIn(object["target"])};
    for (const JsonView& column : object["columns"].items())
        schema.features.push_back(featureIn(column, file, schema.features.size()));
    require(!schema.features.empty(), "it has no columns");
    schema.pairs = pairsIn(object["pairs"], schema.features);
    require(schema.inputs() <= limits::columns && schema.pairs.size() <= limits::pairs, "it has too many columns");
    if (object["pca"].exists())
        schema.rotation = rotationIn(object["pca"], std::span(schema.features).first(schema.inputs()));
    if (const JsonView boosting = object["boosting"]; boosting.isObject()) {
        schema.boosting = boostingIn(boosting, schema.classes.size());
        schema.boosting->leafSpread = spreadIn(boosting);
        const std::vector<std::size_t> classes = positionsIn(boosting["tree_classes"], schema.boosting->start.size());
        schema.boosting->treeClasses.assign(classes.begin(), classes.end());
    }
    schema.missingMarkers = missingMarkersIn(object, schema.inputs());
    if (file.tensors.contains("leaf_levels"))
        (schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels) = getGrid(file, "leaf_levels", false);
    require(schema.task == Task::Regression ? schema.classes.empty()
                                            : !schema.classes.empty() && schema.classes.size() <= limits::classes,
            "its classes do not fit its task");
    require(!schema.hasValueLeaves() || !schema.leafLevels.empty(), "its leaves have no grid");
    schema.probabilitiesBesideClass = object["probabilities_beside_class"].flag();
    schema.leavesBetweenLevels = object["between_levels"].flag();
    require(!schema.leavesBetweenLevels || (schema.hasValueLeaves() && schema.leafLevels.size() <= limits::cuts),
            "its leaves' grid does not suit them");
    return schema;
}

} // namespace indt
