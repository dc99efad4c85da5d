#include "formats/export.h"
#include "formats/json.h"
#include "formats/schema_tensors.h"
#include "tree/shares.h"

namespace indt {
namespace {

Json nodeJson(const Schema& schema, const Node& node) {
    Json object{{"index", node.index}};
    if (node.isLeaf()) {
        if (schema.hasValueLeaves())
            object["value"] = node.value;
        else
            object["class"] = schema.classes[node.label()];
        if (schema.targetStyle.isTime() && !schema.boosting)
            object["text"] = valueText(node.value, schema.targetStyle);
        if (schema.hasProbabilities())
            object["probabilities"] = probabilitiesOf(node, schema.classes.size());
        return object;
    }
    const Test& test = node.test;
    const Feature& feature = schema.features[test.feature()];
    object["column"] = test.feature();
    object["feature"] = feature.name;
    object["missing"] = test.missingLeft() ? "left" : "right";
    switch (test.kind()) {
    case Test::Kind::IsPresent: object["present"] = true; break;
    case Test::Kind::AtMost:
        object["threshold"] = test.threshold();
        if (feature.style.isTime())
            object["text"] = thresholdText(test.threshold(), feature.style);
        break;
    default:
        if (const std::vector<std::string> names = test.categoryNames(feature); names.size() == 1)
            object["category"] = names.front();
        else
            object["categories"] = names;
    }
    return object;
}

} // namespace

std::string exportJson(const ExportSelection& selection) {
    const Schema& schema = selection.schema;
    Json trees = Json::array();
    for (const Tree& tree : selection.trees) {
        Json nodes = Json::array();
        const std::vector<RowCounts> counts = selection.countsOf(tree);
        for (const Node& node : tree.nodes()) {
            Json object = nodeJson(schema, node);
            object["cover"] = counts[tree.positionOf(node)].rows;
            nodes.push_back(std::move(object));
        }
        Json object{{"number", selection.numberOf(tree)}, {"nodes", std::move(nodes)}};
        if (schema.boosting && schema.task == Task::Classification)
            object["class"] = schema.classes[schema.boosting->treeClasses[selection.numberOf(tree) - 1]];
        trees.push_back(std::move(object));
    }
    std::vector<std::string> inputs;
    for (const InputColumn& input : selection.run.forest->data->inputs)
        inputs.push_back(input.name);
    Json object = schemaJson(schema);
    object["format"] = "indt-trees";
    object["covers"] = "rows";
    object["model"] = nameOf(selection.side);
    if (const auto warning = selection.warning())
        object["warning"] = *warning;
    object["inputs"] = inputs;
    object["trees"] = std::move(trees);
    return jsonText(std::move(object));
}

} // namespace indt
