#include "base/text.h"
#include "formats/export.h"
#include "formats/threshold_digits.h"
#include "tree/wording.h"

namespace indt {
namespace {

/// Graphviz refuses a string of 16,384 bytes, and escaping can make a text five times as long.
constexpr std::size_t longestText = 1'500;

std::string escaped(std::string_view text) {
    std::string label;
    for (const char c : singleLine(shortened(text, longestText))) {
        if (c == '\\' || c == '"')
            label += '\\';
        label += c == '&' ? "&amp;" : std::string(1, c);
    }
    return label;
}

std::string labelOf(const Schema& schema, const Node& node, const RowCounts& counts, int digits) {
    if (node.isLeaf())
        return escaped(describeInFull(schema, node, digits)) + "\\n" +
               escaped(describeCounts(schema, counts, "training row"));
    const TestWording test = describeTest(schema, node, Branch::Yes, digits);
    return escaped(test.subject) + " " + escaped(test.condition);
}

} // namespace

std::string exportDot(const ExportSelection& selection) {
    std::string dot = "digraph forest {\n  graph [ordering=out];\n  node [shape=box, fontname=\"sans-serif\"];\n"
                      "  edge [fontname=\"sans-serif\"];\n";
    if (const auto warning = selection.warning())
        dot += "  label=\"" + escaped(*warning) + "\";\n";
    ThresholdDigits ofThresholds(selection.run.forest->features);
    for (const Tree& tree : selection.trees) {
        const std::string number = std::to_string(selection.numberOf(tree));
        const auto id = [&](NodeIndex index) { return "t" + number + "_" + std::to_string(index); };
        dot += "  subgraph cluster_" + number + " {\n";
        const std::string role = describeRole(selection.schema, selection.numberOf(tree) - 1);
        dot += "    label=\"Tree " + number + (role.empty() ? "" : " " + escaped(role)) + "\";\n";
        const std::vector<RowCounts> counts = selection.countsOf(tree);
        const std::vector<int> ofLeaves = digitsAmongLeaves(tree);
        for (const Node& node : tree.nodes()) {
            const int digits = node.isLeaf() ? ofLeaves[tree.positionOf(node)] : ofThresholds.of(node.test);
            dot += "    " + id(node.index) + " [label=\"" +
                   labelOf(selection.schema, node, counts[tree.positionOf(node)], digits) +
                   (node.isLeaf() ? "\", style=rounded];\n" : "\"];\n");
            if (node.index > 1)
                dot += "    " + id(node.index / 2) + " -> " + id(node.index) +
                       (node.index % 2 == 0 ? " [label=\"yes\"];\n" : " [label=\"no\"];\n");
        }
        dot += "  }\n";
    }
    return dot + "}\n";
}

} // namespace indt
