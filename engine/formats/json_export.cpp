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
            object["class"] = toJson(schema.classes[node.label()]);
        if (schema.targetStyle.isTime() && !schema.boosting)
            object["text"] = toJson(valueText(node.value, schema.targetStyle));
        if (schema.hasProbabilities())
            object["probabilities"] = toJson(probabilitiesOf(node, schema.classes.size()));
        return object;
    }
    const Test& test = node.test;
    const Feature& feature = schema.features[test.feature()];
    object["column"] = test.feature();
    object["feature"] = toJson(feature.name);
    object["missing"] = test.missingLeft() ? "left" : "right";
    switch (test.kind()) {
    case Test::Kind::IsPresent: object["present"] = true; break;
    case Test::Kind::AtMost:
        object["threshold"] = test.threshold();
        if (feature.style.isTime())
            object["text"] = toJson(thresholdText(test.threshold(), feature.style));
        break;
    default:
        if (const std::vector<std::string> names = test.categoryNames(feature); names.size() == 1)
            object["category"] = toJson(names.front());
        else
            object["categories"] = toJson(names);
    }
    return object;
}

} // namespace

std::string exportJson(const ExportSelection& selection) {
    const Schema& schema = selection.schema;
    QJsonArray trees;
    for (const Tree& tree : selection.trees) {
        QJsonArray nodes;
        const std::vector<RowCounts> counts = selection.countsOf(tree);
        for (const Node& node : tree.nodes()) {
            QJsonObject object = nodeJson(schema, node);
            object["cover"] = toJson(counts[tree.positionOf(node)].rows);
            nodes.append(object);
        }
        QJsonObject object{{"number", toJson(selection.numberOf(tree))}, {"nodes", nodes}};
        if (schema.boosting && schema.task == Task::Classification)
            object["class"] = toJson(schema.classes[schema.boosting->treeClasses[selection.numberOf(tree) - 1]]);
        trees.append(object);
    }
    std::vector<std::string> inputs;
    for (const InputColumn& input : selection.run.forest->data->inputs)
        inputs.push_back(input.name);
    QJsonObject object = schemaJson(schema);
    object["format"] = "indt-trees";
    object["covers"] = "rows";
    object["model"] = nameOf(selection.side);
    if (const auto warning = selection.warning())
        object["warning"] = toJson(*warning);
    object["inputs"] = toJson(inputs);
    object["trees"] = trees;
    return jsonText(object);
}

} // namespace indt
