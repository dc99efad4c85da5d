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

Rotation rotationIn(const QJsonValue& object, const Schema& schema) {
    Rotation rotation;
    for (const QJsonValue input : object["inputs"].toArray()) {
        const auto column = static_cast<std::size_t>(input["column"].toInteger(-1));
        require(column < schema.features.size() && schema.features[column].kind == ColumnKind::Numeric &&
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

std::vector<double> getGrid(const Tensors& file, const std::string& name, bool mayEndInPresence) {
    std::vector<double> grid = file.get<double>(name);
    for (std::size_t at = 0; at < grid.size(); ++at)
        require((std::isfinite(grid[at]) || (mayEndInPresence && grid[at] == presenceCut)) &&
                    (at == 0 || grid[at - 1] < grid[at]),
                "a grid is out of order");
    return grid;
}

Feature featureIn(const QJsonValue& object, const Tensors& file, std::size_t index) {
    Feature feature{textOf(object["name"]),
                    object["type"] == "numeric" ? ColumnKind::Numeric : ColumnKind::Categorical,
                    textsOf(object["categories"]),
                    getGrid(file, "cuts." + std::to_string(index), true),
                    object["has_missing"].toBool(),
                    spreadIn(object),
                    styleIn(object)};
    for (std::size_t cut = 0; feature.kind == ColumnKind::Categorical && cut < feature.finiteCuts(); ++cut)
        require(isPosition(feature.cuts[cut], feature.categories.size()), "a cut names a category that is not there");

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
    return object;
}

ValueStyle styleIn(const QJsonValue& object) {
    ValueStyle style{.sign = textOf(object["sign"]),
                     .decimals = std::clamp(object["second_decimals"].toInt(), 0, mostSecondDecimals),
                     .utc = object["utc"].toBool()};
    const char* unknown = "a column's unit or order is unknown";
    if (!object["unit"].isUndefined())
        style.unit = namedIn<Unit>(unitNames, textOf(object["unit"]), unknown);
    if (!object["date_order"].isUndefined())
        style.order = namedIn<DateOrder>(dateOrderNames, textOf(object["date_order"]), unknown);
    return style;
}

QJsonObject schemaJson(const Schema& schema) {
    QJsonArray columns;
    for (const Feature& feature : schema.features) {
        QJsonObject column{{"name", toJson(feature.name)},
                           {"type", feature.kind == ColumnKind::Numeric ? "numeric" : "categorical"},
                           {"has_missing", feature.hasMissing}};
        if (feature.kind == ColumnKind::Categorical)
            column["categories"] = toJson(feature.categories);
        columns.append(withSpread(feature.spread, withStyle(feature.style, column)));
    }
    QJsonObject object{
        {"columns", columns},
        {"task", schema.task == Task::Regression ? "regression" : "classification"},
        {"vote", schema.vote == Vote::Soft ? "soft" : "majority"},
        {"target", withSpread(schema.targetSpread, withStyle(schema.targetStyle, {{"name", toJson(schema.target)}}))},
        {"classes", toJson(schema.classes)}};
    if (schema.rotation)
        object["pca"] = rotationJson(*schema.rotation);
    return object;
}

void putSchema(Tensors& file, const Schema& schema) {
    file.metadata["schema"] = jsonText(schemaJson(schema), QJsonDocument::Compact);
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
    require(!schema.features.empty() && schema.features.size() <= limits::columns,
            "the number of columns is impossible");
    if (object.contains("pca"))
        schema.rotation = rotationIn(object["pca"], schema);
    if (file.tensors.contains("leaf_levels"))
        (schema.hasValueLeaves() ? schema.leafLevels : schema.probabilityLevels) = getGrid(file, "leaf_levels", false);
    require(schema.task == Task::Regression ? schema.classes.empty() && !schema.leafLevels.empty()
                                            : !schema.classes.empty() && schema.classes.size() <= limits::classes,
            "its classes do not fit its task");
    return schema;
}

} // namespace indt
