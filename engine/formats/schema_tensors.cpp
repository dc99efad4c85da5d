#include "formats/schema_tensors.h"

#include "data/limits.h"
#include "formats/json.h"

#include <algorithm>

namespace indt {
namespace {

QJsonObject withSpread(const Spread& spread, QJsonObject object) {
    object["mean"] = spread.mean;
    object["deviation"] = spread.deviation;
    return object;
}

Spread spreadIn(const QJsonValue& object) {
    const Spread spread{object["mean"].toDouble(), object["deviation"].toDouble()};
    require(std::isfinite(spread.mean) && std::isfinite(spread.deviation) && spread.deviation > 0,
            "a column's deviation is impossible");
    return spread;
}

QJsonObject rotationJson(const Rotation& rotation) {
    QJsonArray inputs;
    for (std::size_t term = 0; term < rotation.columns.size(); ++term)
        inputs.append(withSpread(rotation.spreads[term], {{"column", toJson(rotation.columns[term])}}));
    return {{"inputs", inputs}, {"loadings", toJson(rotation.loadings)}};
}

QJsonArray pairsJson(const Schema& schema) {
    QJsonArray pairs;
    for (const auto& [first, second, factor] : schema.pairs)
        pairs.append(QJsonObject{{"column", toJson(schema.inputs() + static_cast<std::size_t>(pairs.size()))},
                                 {"first", toJson(first)},
                                 {"second", toJson(second)},
                                 {"factor", factor}});
    return pairs;
}

std::vector<ColumnPair> pairsIn(const QJsonArray& list, std::span<const Feature> features) {
    const char* impossible = "a pair of columns is impossible";
    require(list.size() < std::ssize(features), impossible);
    const std::size_t inputs = features.size() - static_cast<std::size_t>(list.size());
    const auto columnIn = [&](const QJsonValue& value) {
        require(isPosition(value.toDouble(-1), inputs) && features[value.toInteger()].kind == ColumnKind::Numeric,
                impossible);
        return static_cast<std::size_t>(value.toInteger());
    };
    std::vector<ColumnPair> pairs;
    for (const QJsonValue pair : list) {
        require(features[inputs + pairs.size()].kind == ColumnKind::Numeric && pair["factor"].isDouble(), impossible);
        pairs.push_back({columnIn(pair["first"]), columnIn(pair["second"]), pair["factor"].toDouble()});
    }
    return pairs;
}

QJsonObject columnJson(const Feature& feature) {
    QJsonObject column{{"name", toJson(feature.name)},
                       {"type", feature.kind == ColumnKind::Numeric ? "numeric" : "categorical"},
                       {"has_missing", feature.hasMissing}};
    if (feature.kind == ColumnKind::Categorical)
        column["categories"] = toJson(feature.categories);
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

std::vector<std::size_t> positionsIn(const QJsonValue& list, std::size_t count) {
    std::vector<std::size_t> positions;
    for (const auto& item : list.toArray()) {
        require(isPosition(item.toDouble(-1), count), "it names a column, class or category that is not there");
        positions.push_back(static_cast<std::size_t>(item.toInteger()));
    }
    return positions;
}

std::vector<std::size_t> ascendingPositionsIn(const QJsonValue& list, std::size_t count) {
    std::vector<std::size_t> positions = positionsIn(list, count);
    require(std::ranges::adjacent_find(positions, std::greater_equal()) == positions.end(), "a list is out of order");
    return positions;
}

QJsonArray positionsJson(const std::vector<std::uint32_t>& positions) {
    return toJson(std::vector<std::size_t>(positions.begin(), positions.end()));
}

/// With what only decoding needs: the JSON export has these in its trees.
QJsonObject decodingJson(const Schema& schema) {
    QJsonObject object = schemaJson(schema);
    QJsonArray columns;
    for (const Feature& feature : schema.features) {
        QJsonObject column = columnJson(feature);
        QJsonArray sets;
        for (const CategorySet& set : feature.sets)
            sets.append(positionsJson(set));
        if (!sets.empty())
            column["category_sets"] = sets;
        if (feature.thresholdsBetweenCuts)
            column["between_cuts"] = true;
        columns.append(column);
    }
    object["columns"] = columns;
    if (schema.leavesBetweenLevels)
        object["between_levels"] = true;
    if (schema.probabilitiesBesideClass)
        object["probabilities_beside_class"] = true;
    if (schema.boosting) {
        QJsonObject boosting = withSpread(schema.boosting->leafSpread, boostingJson(*schema.boosting));
        boosting["tree_classes"] = positionsJson(schema.boosting->treeClasses);
        object["boosting"] = boosting;
    }
    return object;
}

Feature featureIn(const QJsonValue& object, const Tensors& file, std::size_t index) {
    Feature feature{textOf(object["name"]),
                    object["type"] == "numeric" ? ColumnKind::Numeric : ColumnKind::Categorical,
                    textsOf(object["categories"]),
                    getGrid(file, "cuts." + std::to_string(index), true),
                    object["has_missing"].toBool(),
                    spreadIn(object),
                    styleIn(object)};
    for (const auto& set : object["category_sets"].toArray()) {
        const std::vector<std::size_t> members = ascendingPositionsIn(set, feature.categories.size());
        require(!members.empty(), "a set of categories is empty");
        feature.sets.emplace_back(members.begin(), members.end());
    }
    for (std::size_t cut = 0; feature.kind == ColumnKind::Categorical && cut < feature.finiteCuts(); ++cut)
        require(isPosition(feature.cuts[cut], feature.categoryTests()), "a cut names a category that is not there");
    feature.thresholdsBetweenCuts = object["between_cuts"].toBool();
    require(!feature.thresholdsBetweenCuts || (feature.kind == ColumnKind::Numeric && feature.finiteCuts() > 0 &&
                                               feature.cuts.size() <= limits::cuts),
            "a grid does not suit its column");
    return feature;
}

} // namespace

QJsonObject withStyle(const ValueStyle& style, QJsonObject object) {
    if (style.isTime())
        object["unit"] = unitNames[static_cast<std::size_t>(style.unit)];
    if (!style.sign.empty())
        object["sign"] = toJson(style.sign);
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

ValueStyle styleIn(const QJsonValue& object) {
    ValueStyle style{.sign = textOf(object["sign"]),
                     .decimals = std::clamp(object["second_decimals"].toInt(), 0, mostSecondDecimals),
                     .utc = object["utc"].toBool(),
                     .foreignMonths = object["foreign_months"].toBool(),
                     .wholeCodes = object["whole_codes"].toBool()};
    const char* unknown = "a column's unit or order is unknown";
    if (!object["unit"].isUndefined())
        style.unit = namedIn<Unit>(unitNames, textOf(object["unit"]), unknown);
    if (!object["date_order"].isUndefined())
        style.order = namedIn<DateOrder>(dateOrderNames, textOf(object["date_order"]), unknown);
    return style;
}

Rotation rotationIn(const QJsonValue& object, std::span<const Feature> features) {
    Rotation rotation;
    for (const QJsonValue input : object["inputs"].toArray()) {
        const auto column = static_cast<std::size_t>(input["column"].toInteger(-1));
        require(column < features.size() && features[column].kind == ColumnKind::Numeric &&
                    (rotation.columns.empty() || column > rotation.columns.back()),
                "the rotation names a column that is not there");
        rotation.columns.push_back(column);
        rotation.spreads.push_back(spreadIn(input));
    }
    for (const auto& loading : object["loadings"].toArray())
        rotation.loadings.push_back(loading.toDouble());
    require(rotation.loadings.size() == rotation.columns.size() * rotation.columns.size(),
            "the rotation is not square");
    return rotation;
}

std::vector<MissingMarker> missingMarkersIn(const QJsonObject& object, std::size_t columns) {
    std::vector<MissingMarker> markers;
    for (const std::size_t column : positionsIn(object["zero_is_missing"], columns))
        markers.push_back({column, 0});
    for (const QJsonValue marker : object["missing_markers"].toArray()) {
        require(isPosition(marker["column"].toDouble(-1), columns) && marker["value"].isDouble(),
                "a marker of missing values is impossible");
        markers.push_back({static_cast<std::size_t>(marker["column"].toInteger()), marker["value"].toDouble()});
    }
    std::ranges::sort(markers, {}, &MissingMarker::column);
    return markers;
}

QJsonObject boostingJson(const Boosting& boosting) {
    return {{"link", linkNames[static_cast<std::size_t>(boosting.link)]}, {"start", toJson(boosting.start)}};
}

Boosting boostingIn(const QJsonValue& object, std::size_t classes) {
    Boosting boosting{namedIn<Link>(linkNames, textOf(object["link"]), "its link is unknown")};
    for (const auto& start : object["start"].toArray()) {
        boosting.start.push_back(start.toDouble(missingValue));
        require(std::abs(boosting.start.back()) <= limits::value, "its start is no number, or too large");
    }
    require(boosting.start.size() == std::max<std::size_t>(classes, 1) &&
                (boosting.link == Link::Softmax) == (classes > 0),
            "its start or its link does not fit its classes");
    return boosting;
}

QJsonObject schemaJson(const Schema& schema) {
    QJsonArray columns;
    for (const Feature& feature : schema.features)
        columns.append(columnJson(feature));
    QJsonObject object{
        {"columns", columns},
        {"task", schema.task == Task::Regression ? "regression" : "classification"},
        {"vote", schema.vote == Vote::Soft ? "soft" : "majority"},
        {"target", withSpread(schema.targetSpread, withStyle(schema.targetStyle, {{"name", toJson(schema.target)}}))},
        {"classes", toJson(schema.classes)}};
    if (schema.rotation)
        object["pca"] = rotationJson(*schema.rotation);
    if (!schema.pairs.empty())
        object["pairs"] = pairsJson(schema);
    if (schema.boosting) {
        object["vote"] = "sum";
        object["boosting"] = boostingJson(*schema.boosting);
    }
    QJsonArray zeros;
    QJsonArray others;
    for (const auto& [column, marker] : schema.missingMarkers)
        if (marker == 0)
            zeros.append(toJson(column));
        else
            others.append(QJsonObject{{"column", toJson(column)}, {"value", marker}});
    if (!zeros.isEmpty())
        object["zero_is_missing"] = zeros;
    if (!others.isEmpty())
        object["missing_markers"] = others;
    return object;
}

void putSchema(Tensors& file, const Schema& schema) {
    file.metadata["schema"] = jsonText(decodingJson(schema), QJsonDocument::Compact);
    for (std::size_t index = 0; index < schema.features.size(); ++index)
        file.put("cuts." + std::to_string(index), schema.features[index].cuts);
    if (const auto& levels = schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels; !levels.empty())
        file.put("leaf_levels", levels);
}

Schema getSchema(const Tensors& file) {
    const QJsonObject object = parsedJson(file.text("schema")).object();
    Schema schema{.task = object["task"] == "regression" ? Task::Regression : Task::Classification,
                  .vote = object["vote"] == "soft" ? Vote::Soft : Vote::Majority,
                  .target = textOf(object["target"]["name"]),
                  .classes = textsOf(object["classes"]),
                  .targetSpread = spreadIn(object["target"]),
                  .targetStyle = styleIn(object["target"])};
    for (const QJsonValue column : object["columns"].toArray())
        schema.features.push_back(featureIn(column, file, schema.features.size()));
    require(!schema.features.empty(), "it has no columns");
    schema.pairs = pairsIn(object["pairs"].toArray(), schema.features);
    require(schema.inputs() <= limits::columns && schema.pairs.size() <= limits::pairs, "it has too many columns");
    if (object.contains("pca"))
        schema.rotation = rotationIn(object["pca"], std::span(schema.features).first(schema.inputs()));
    if (const QJsonValue boosting = object["boosting"]; boosting.isObject()) {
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
    schema.probabilitiesBesideClass = object["probabilities_beside_class"].toBool();
    schema.leavesBetweenLevels = object["between_levels"].toBool();
    require(!schema.leavesBetweenLevels || (schema.hasValueLeaves() && schema.leafLevels.size() <= limits::cuts),
            "its leaves' grid does not suit them");
    return schema;
}

} // namespace indt
