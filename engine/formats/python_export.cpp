#include "base/text.h"
#include "formats/export.h"
#include "formats/json.h"
#include "formats/python_cells.h"
#include "reading/cells.h"
#include "tree/ensemble.h"
#include "tree/shares.h"

#include <set>

namespace indt {
namespace {

constexpr std::string_view preamble = R"("""A forest exported by indt.

predict(row) takes a dict of column name to value, or a row of pandas. None and NaN are missing values.
"""

import datetime
import functools
import math
import re

)";

constexpr std::string_view routing = R"(

def _cells(row):
    cells = [_cell(_find(row, names), kind, detail) for names, kind, detail in INPUTS]
    standard = [0.0 if cells[i] is None else (cells[i] - mean) / deviation for i, mean, deviation in PCA_INPUTS]
    for (column, _, _), loadings in zip(PCA_INPUTS, PCA_LOADINGS):
        cells[column] = 0.0
        for value, loading in zip(standard, loadings):
            cells[column] += value * loading
    return cells


def _leaf(tree, cells):
    index = 1
    while isinstance(tree[index], tuple):
        column, cut, missing_left = tree[index]
        cell = cells[column]
        if cell is None:
            left = missing_left
        elif cut is None:
            left = True
        else:
            left = cell == cut if isinstance(cut, str) else cell <= cut
        index = 2 * index + (0 if left else 1)
    return tree[index]


def _totals(row):
    cells = _cells(row)
    totals = list(START)
    for tree in TREES:
        leaf = _leaf(tree, cells)
)";

/// As `Ensemble::add`. Not by sum(), which compensates for rounding since Python 3.12 and would differ in the last bit.
std::string_view addingCode(LeafKind leaves) {
    switch (leaves) {
    case LeafKind::Class: return "        totals[leaf] += 1\n";
    case LeafKind::Probabilities: return "        totals = [total + share for total, share in zip(totals, leaf)]\n";
    case LeafKind::Value: break;
    }
    return "        totals[0] += leaf\n";
}

constexpr std::string_view classChoice = R"(    totals = _totals(row)
    best = 0
    for other, total in enumerate(totals):
        if total > totals[best] + TIE_MARGIN * DIVISOR:
            best = other
    return CLASSES[best]
)";

/// Every JSON string that Qt writes is also a Python string.
std::string literal(const std::string& text) {
    return QJsonDocument(QJsonArray{toJson(text)}).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString();
}

std::string literal(double value) {
    const std::string text = exactText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

template <class Items>
std::string listOf(const Items& items) {
    std::vector<std::string> literals;
    for (const auto& item : items)
        literals.push_back(literal(item));
    return "[" + joined(literals, ", ") + "]";
}

std::string nodeLiteral(const Schema& schema, const Node& node) {
    if (node.isLeaf() && schema.hasValueLeaves())
        return literal(node.value);
    if (node.isLeaf())
        return schema.hasSoftLeaves() ? listOf(probabilitiesOf(node, schema.classes.size())) : exactText(node.value);
    const Feature& feature = schema.features[node.feature];
    std::string cut = "None";
    if (node.value != presenceCut)
        cut = feature.kind == ColumnKind::Numeric ? literal(node.value)
                                                  : literal(feature.categories[static_cast<std::size_t>(node.value)]);
    return "(" + std::to_string(node.feature) + ", " + cut + (node.missingLeft ? ", True)" : ", False)");
}

std::string remarkOn(const Schema& schema, const Node& node) {
    if (node.isLeaf())
        return schema.targetStyle.isTime() ? "  # " + valueText(node.value, schema.targetStyle) : "";
    const ValueStyle& style = schema.features[node.feature].style;
    return style.isTime() && node.value != presenceCut ? "  # up to " + thresholdText(node.value, style) : "";
}

std::string inputLiteral(const InputColumn& input, const std::string& writtenName) {
    std::vector names{writtenName};
    if (input.name != writtenName)
        names.push_back(input.name);
    const ValueStyle& style = input.style;
    std::string kind = unitNames[static_cast<std::size_t>(style.unit)];
    std::string detail = literal(style.order ? dateOrderNames[static_cast<std::size_t>(*style.order)] : style.sign);
    if (input.kind == ColumnKind::Categorical) {
        kind = "category";
        detail = "set(" + listOf(input.categories) + ")";
    }
    return "(" + listOf(names) + ", " + literal(kind) + ", " + detail + ")";
}

std::string readingTables(const Dataset& data) {
    const CellReader cells(data.reading.missing, {data.decimal, true});
    const std::set<std::string> words(cells.missingWords().begin(), cells.missingWords().end());
    const std::vector<std::string> errors(spreadsheetErrors().begin(), spreadsheetErrors().end());
    std::string code =
        "# (the names that it goes by, its kind, and its sign, order of dates or categories)\nINPUTS = [\n";
    for (const InputColumn& input : data.inputs)
        code += "    " + inputLiteral(input, data.writtenColumns[input.position]) + ",\n";
    code += "]\nDECIMAL_MARK = " + literal(std::string(1, static_cast<char>(data.decimal))) + "\n";
    code += "MISSING_WORDS = " + listOf(words) + "\nMISSING_NUMBERS = " + listOf(cells.missingNumbers()) + "\n";
    return code + "ERROR_VALUES = " + (data.fromFirstRelease ? "[]" : listOf(errors)) + "\n";
}

std::string rotationTables(const Rotation& rotation) {
    const std::size_t size = rotation.columns.size();
    std::string inputs;
    std::string loadings;
    for (std::size_t term = 0; term < size; ++term) {
        inputs += "\n    (" + std::to_string(rotation.columns[term]) + ", " + literal(rotation.spreads[term].mean) +
                  ", " + literal(rotation.spreads[term].deviation) + "),";
        loadings += "\n    " + listOf(std::span(rotation.loadings).subspan(term * size, size)) + ",";
    }
    const std::string end = size > 0 ? "\n]\n" : "]\n";
    return "# (column, mean, deviation) of the columns that principal components replace\nPCA_INPUTS = [" + inputs +
           end + "PCA_LOADINGS = [" + loadings + end;
}

} // namespace

std::string exportPython(const ExportSelection& selection) {
    const Schema& schema = selection.schema;
    const Dataset& data = *selection.run.forest->data;
    std::string code = std::string(preamble) + readingTables(data);
    code += "CLASSES = " + listOf(schema.classes) + "\n" + rotationTables(schema.rotation.value_or(Rotation()));
    const Ensemble ensemble = selection.ensemble();
    code += "START = " + listOf(ensemble.start()) + "\nDIVISOR = " + literal(ensemble.divisor()) + "\n";
    if (schema.task == Task::Classification)
        code += "TIE_MARGIN = " + literal(ensemble.tieMargin()) + "\n";
    code += "# Node i has the children 2i (yes) and 2i + 1 (no). A split is (column, cut, missing goes left);\n"
            "# the cut None asks whether the value is present. Anything else is a leaf.\nTREES = [\n";
    for (const Tree& tree : selection.trees) {
        code += "    {\n";
        for (const Node& node : tree.nodes())
            code += "        " + std::to_string(node.index) + ": " + nodeLiteral(schema, node) + "," +
                    remarkOn(schema, node) + "\n";
        code += "    },\n";
    }
    code += "]\n";
    code += pythonCellReading(data);
    code += routing;
    code += addingCode(schema.leafKind());
    code += "    return totals\n\n\ndef predict(row):\n";
    if (schema.task == Task::Classification)
        return code.append(classChoice);
    const ValueStyle& style = schema.targetStyle;
    const std::string value = "_totals(row)[0] / DIVISOR";
    if (!style.isTime())
        return code + "    return " + value + "\n";
    return code + "    return _time_text(" + value + ", " +
           literal(std::string(unitNames[static_cast<std::size_t>(style.unit)])) + ", " +
           std::to_string(style.decimals) + ")" + (style.utc ? " + \" UTC\"\n" : "\n");
}

} // namespace indt
