#include "formats/export.h"
#include "formats/json.h"
#include "formats/schema_tensors.h"
#include "tree/shares.h"

namespace indt {
namespace {

QJsonObject nodeJson(const Schema& schema, const Node& node) {
    QJsonObject object{{"index", static_cast<qint64>(node.index)}};
    if (node.isLeaf()) {
        if (schema.hasValueLeaves())
            object["value"] = node.value;
        else
            object["class"] = toJson(schema.classes[static_cast<std::size_t>(node.value)]);
        if (schema.targetStyle.isTime())
            object["text"] = toJson(valueText(node.value, schema.targetStyle));
        if (schema.hasSoftLeaves())
            object["probabilities"] = toJson(probabilitiesOf(node, schema.classes.size()));
        return object;
    }
    const Feature& feature = schema.features[node.feature];
    object["column"] = node.feature;
    object["feature"] = toJson(feature.name);
    object["missing"] = node.missingLeft ? "left" : "right";
    if (node.value == presenceCut)
        object["present"] = true;
    else if (feature.kind == ColumnKind::Numeric)
        object["threshold"] = node.value;
    else
        object["category"] = toJson(feature.categories[static_cast<std::size_t>(node.value)]);
    if (feature.style.isTime() && node.value != presenceCut)
        object["text"] = toJson(thresholdText(node.value, feature.style));
    return object;
}

} // namespace

std::string exportJson(const ExportSelection& selection) {
    QJsonArray trees;
    for (const Tree& tree : selection.trees) {
        QJsonArray nodes;
        for (const Node& node : tree.nodes())
            nodes.append(nodeJson(selection.schema, node));
        trees.append(QJsonObject{{"number", toJson(selection.numberOf(tree))}, {"nodes", nodes}});
    }
    std::vector<std::string> inputs;
    for (const InputColumn& input : selection.run.forest->data->inputs)
        inputs.push_back(input.name);
    QJsonObject object = schemaJson(selection.schema);
    object["format"] = "indt-trees";
    object["model"] = selection.sideName();
    object["inputs"] = toJson(inputs);
    object["trees"] = trees;
    return jsonText(object);
}

} // namespace indt
