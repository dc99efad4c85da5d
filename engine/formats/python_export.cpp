#include "base/text.h"
#include "formats/export.h"
#include "formats/json.h"
#include "formats/python_cells.h"
#include "reading/cells/cells.h"
#include "tree/ensemble.h"
#include "tree/shares.h"

#include <set>

namespace indt {
namespace {

constexpr std::string_view preamble = R"("""A forest exported by indt.

predict(row) takes a dict of column name to value, or a row of pandas. None and NaN are missing values.
For classes, predict_proba(row) gives a dict of class to probability.
"""

import datetime
import functools
import math
import re
import unicodedata

)";

constexpr std::string_view routing = R"(

def _cells(row):
    cells = [_cell(_find(row, names), kind, detail) for names, kind, detail in INPUTS]
    standard = [0.0 if cells[i] is None else (cells[i] - mean) / deviation for i, mean, deviation in PCA_INPUTS]
    for (column, _, _), loadings in zip(PCA_INPUTS, PCA_LOADINGS):
        cells[column] = 0.0
        for value, loading in zip(standard, loadings):
            cells[column] += value * loading
    for column, marker in MISSING_MARKERS:
        cells[column] = None if cells[column] == marker else cells[column]
    for first, second, factor in PAIRS:
        total = math.nan if None in (cells[first], cells[second]) else cells[first] + factor * cells[second]
        cells.append(None if math.isnan(total) else total)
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
        elif isinstance(cut, frozenset):
            left = cell in cut
        else:
            left = cell == cut if isinstance(cut, str) else cell <= cut
        index = 2 * index + (0 if left else 1)
    return tree[index]


def _totals(row):
    cells = _cells(row)
    totals = list(START)
    for tree, place in zip(TREES, PLACES):
        leaf = _leaf(tree, cells)
)";

/// As `Ensemble::add`. Not by sum(), which compensates for rounding since Python 3.12 and would differ in the last bit.
std::string_view addingCode(LeafKind leaves) {
    switch (leaves) {
    case LeafKind::Class: return "        totals[leaf] += 1\n";
    case LeafKind::Probabilities: return "        totals = [total + share for total, share in zip(totals, leaf)]\n";
    case LeafKind::ClassAndProbabilities: return "        totals = leaf[\"probabilities\"]\n";
    case LeafKind::Value: break;
    }
    return "        totals[place] += leaf\n";
}

constexpr std::string_view classChoice = R"(    totals = _totals(row)
    best = 0
    for other, total in enumerate(totals):
        if total > totals[best] + TIE_MARGIN * DIVISOR:
            best = other
    return CLASSES[best]
)";

constexpr std::string_view statedClass = R"(    return CLASSES[_leaf(TREES[0], _cells(row))["class"]]
)";

constexpr std::string_view classProbabilities = R"(

def predict_proba(row):
    return dict(zip(CLASSES, _linked([total / DIVISOR for total in _totals(row)])))
)";

std::string_view linkCode(Link link) {
    switch (link) {
    case Link::Exponential: return "    return [math.exp(totals[0])]\n";
    case Link::Logistic: return "    return [1 / (1 + math.exp(min(-totals[0], 700)))]\n";
    case Link::Softmax:
        return "    odds = [math.exp(total - max(totals)) for total in totals]\n"
               "    return [odd / sum(odds) for odd in odds]\n";
    case Link::Identity: break;
    }
    return "    return totals\n";
}

/// Every JSON string that is written here is also a Python string.
std::string literal(const std::string& text) {
    return jsonText(text, JsonLayout::Compact);
}

std::string literal(double value) {
    const std::string text = exactText(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string literal(std::size_t position) {
    return std::to_string(position);
}

std::string literal(const MissingMarker& marker) {
    return "(" + literal(marker.column) + ", " + literal(marker.value) + ")";
}

std::string literal(const ColumnPair& pair) {
    return "(" + literal(pair.first) + ", " + literal(pair.second) + ", " + literal(pair.factor) + ")";
}

template <class Items>
std::string listOf(const Items& items) {
    std::vector<std::string> literals;
    for (const auto& item : items)
        literals.push_back(literal(item));
    return "[" + joined(literals, ", ") + "]";
}

std::string cutLiteral(const Test& test, const Feature& feature) {
    switch (test.kind()) {
    case Test::Kind::IsPresent: return "None";
    case Test::Kind::AtMost: return literal(test.threshold());
    default: break;
    }
    const std::vector<std::string> names = test.categoryNames(feature);
    return names.size() == 1 ? literal(names.front()) : "frozenset(" + listOf(names) + ")";
}

std::string leafLiteral(const Schema& schema, const Node& leaf) {
    const auto probabilities = [&] { return listOf(probabilitiesOf(leaf, schema.classes.size())); };
    switch (schema.leafKind()) {
    case LeafKind::Class: return std::to_string(leaf.label());
    case LeafKind::Probabilities: return probabilities();
    case LeafKind::ClassAndProbabilities:
        return R"({"class": )" + std::to_string(leaf.label()) + R"(, "probabilities": )" + probabilities() + "}";
    case LeafKind::Value: break;
    }
    return literal(leaf.value);
}

std::string nodeLiteral(const Schema& schema, const Node& node) {
    if (node.isLeaf())
        return leafLiteral(schema, node);
    const Test& test = node.test;
    return "(" + std::to_string(test.feature()) + ", " + cutLiteral(test, schema.features[test.feature()]) +
           (test.missingLeft() ? ", True)" : ", False)");
}

std::string remarkOn(const Schema& schema, const Node& node) {
    if (node.isLeaf())
        return schema.targetStyle.isTime() && !schema.boosting ? "  # " + valueText(node.value, schema.targetStyle)
                                                               : "";
    const ValueStyle& style = schema.features[node.test.feature()].style;
    return style.isTime() && node.test.kind() == Test::Kind::AtMost
               ? "  # up to " + thresholdText(node.test.threshold(), style)
               : "";
}

std::string inputLiteral(const InputColumn& input, const std::string& writtenName) {
    std::vector names{writtenName};
    if (input.name != writtenName)
        names.push_back(input.name);
    const ValueStyle& style = input.style;
    std::string kind = unitNames[static_cast<std::size_t>(style.unit)];
    std::string detail = literal(style.order ? dateOrderNames[static_cast<std::size_t>(*style.order)] : style.sign);
    if (input.kind == ColumnKind::Categorical) {
        kind = style.wholeCodes ? "code" : "category";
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
    return code + "ERROR_VALUES = " + listOf(errors) + "\n";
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

std::string combiningTables(const Ensemble& ensemble) {
    std::vector<std::size_t> places;
    for (std::size_t tree = 0; tree < ensemble.trees().size(); ++tree)
        places.push_back(ensemble.totalOf(tree));
    return "# A row has a total per class, or just one. A leaf's value is added to the total at its tree's place.\n"
           "START = " +
           listOf(ensemble.start()) + "\nPLACES = " + listOf(places) + "\nDIVISOR = " + literal(ensemble.divisor()) +
           "\nTIE_MARGIN = " + literal(ensemble.tieMargin()) + "\n";
}

} // namespace

std::string exportPython(const ExportSelection& selection) {
    const Schema& schema = selection.schema;
    const Dataset& data = *selection.run.forest->data;
    const auto warning = selection.warning();
    std::string code = (warning ? "# " + *warning + "\n" : "") + std::string(preamble) + readingTables(data);
    code += "CLASSES = " + listOf(schema.classes) + "\n" + rotationTables(schema.rotation.value_or(Rotation()));
    const Ensemble ensemble = selection.ensemble();
    code += "MISSING_MARKERS = " + listOf(schema.missingMarkers) + "\n";
    code +=
        "# (first, second, factor): first + factor * second is one more column\nPAIRS = " + listOf(schema.pairs) + "\n";
    code += combiningTables(ensemble);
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
    code += "    return totals\n\n\ndef _linked(totals):\n";
    code += linkCode(ensemble.link());
    code += "\n\ndef predict(row):\n";
    if (schema.task == Task::Classification) {
        code += schema.leafKind() == LeafKind::ClassAndProbabilities ? statedClass : classChoice;
        return code.append(classProbabilities);
    }
    const ValueStyle& style = schema.targetStyle;
    const std::string value = "_linked([_totals(row)[0] / DIVISOR])[0]";
    if (!style.isTime())
        return code + "    return " + value + "\n";
    return code + "    return _time_text(" + value + ", " +
           literal(std::string(unitNames[static_cast<std::size_t>(style.unit)])) + ", " +
           std::to_string(style.decimals) + ")" + (style.utc ? " + \" UTC\"\n" : "\n");
}

} // namespace indt
