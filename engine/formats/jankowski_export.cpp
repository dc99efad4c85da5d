#include "base/memory.h"
#include "base/text.h"
#include "formats/export.h"
#include "tree/wording.h"

namespace indt {
namespace {

constexpr int deepest = 16;

std::string featureCell(const Schema& schema, const Node& node) {
    if (node.isLeaf())
        return "null";
    return spreadsheetCell(schema.features[node.test.feature()].name +
                           (node.test.missingLeft() ? " (missing left)" : ""));
}

std::string valueCell(const Schema& schema, const Node& node) {
    if (node.isLeaf())
        return schema.boosting ? exactText(node.value) : spreadsheetCell(describeLeaf(schema, node.value, allDigits));
    const Feature& feature = schema.features[node.test.feature()];
    if (node.test.kind() == Test::Kind::AtMost || node.test.kind() == Test::Kind::IsPresent)
        return thresholdText(node.test.cut(), feature.style);
    const std::vector<std::string> names = node.test.categoryNames(feature);
    return spreadsheetCell(names.size() == 1 ? names.front() : "{" + joined(names, ", ") + "}");
}

} // namespace

std::string exportJankowski(const ExportSelection& selection) {
    int depth = 0;
    for (const Tree& tree : selection.trees)
        depth = std::max(depth, tree.depth());
    if (depth > deepest)
        throw Error("The Jankowski matrix doubles with every level and is written up to depth 16, but these trees "
                    "reach depth " +
                    std::to_string(depth) + ". Use {format json}, or grow them with a lower {depth}."_message);
    depth = std::min(depthOf(selection.run.forest->trees), deepest);
    const NodeIndex columns = (NodeIndex{2} << static_cast<unsigned>(depth)) - 1;
    requireMemory(4.0 * static_cast<double>(columns * selection.trees.size()), "This matrix",
                  "Export one {tree} at a time."_message);
    std::string csv;
    for (const Tree& tree : selection.trees)
        for (const auto cell : {featureCell, valueCell}) {
            NodeIndex column = 1;
            for (const Node& node : tree.nodes()) {
                csv.append(node.index - std::exchange(column, node.index), ',');
                csv += cell(selection.schema, node);
            }
            csv.append(columns - column, ',');
            csv += '\n';
        }
    return csv;
}

} // namespace indt
