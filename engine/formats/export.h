#pragma once

#include "run/run.h"
#include "tree/ensemble.h"

namespace indt {

enum class Format {
    Json,
    Jankowski,
    Rules,
    Dot,
    Python,
    Sql,
    Onnx,
    Model,
    Weights,
    Networks,
    History,
    Report,
    Svg,
    Png,
    Pdf
};

struct FormatInfo {
    Format format;
    const char* name;
    const char* extension;
    const char* description;
};

constexpr std::array<FormatInfo, 15> formats{{
    {Format::Json, "json", "json", "JSON: trees with thresholds to the last bit"},
    {Format::Jankowski, "jankowski", "csv", "Jankowski matrix as CSV"},
    {Format::Rules, "rules", "txt", "Rules: one readable line per leaf"},
    {Format::Dot, "dot", "dot", "DOT for Graphviz"},
    {Format::Python, "python", "py", "Python: predict(row), standard library only"},
    {Format::Sql, "sql", "sql", "SQL: one SELECT for one tree"},
    {Format::Onnx, "onnx", "onnx", "ONNX model"},
    {Format::Model, "model", "indt", "Model without its data, to predict and explain elsewhere"},
    {Format::Weights, "weights", "safetensors", "Weights: the networks and the schema, no rows"},
    {Format::Networks, "networks", "safetensors", "Another name for weights"},
    {Format::History, "history", "csv", "Loss history as CSV"},
    {Format::Report, "report", "pdf", "Report on a small tree, as PDF"},
    {Format::Svg, "svg", "svg", "SVG picture of a tree or a pair"},
    {Format::Png, "png", "png", "PNG picture of a tree or a pair"},
    {Format::Pdf, "pdf", "pdf", "PDF picture of a tree or a pair"},
}};

constexpr const FormatInfo& infoOf(Format format) {
    return formats[static_cast<std::size_t>(format)];
}

/// Pictures and the report are painted by the user interface; the engine writes the rest.
constexpr bool isPicture(Format format) {
    return format >= Format::Svg;
}

constexpr bool holdsNetworks(Format format) {
    return format == Format::Weights || format == Format::Networks;
}

struct ExportOptions {
    Format format = Format::Json;
    std::optional<Side> side;        ///< by default the reconstruction, where there is one
    std::optional<std::size_t> tree; ///< from 0; by default the whole forest
    /// Of a picture, in centimetres. With 0 it is as wide as its trees are drawn on screen.
    std::optional<double> width;
    std::string table = "data"; ///< that SQL selects from
};

/// The text of an A4 page, and the range that a figure's width may have, in centimetres.
constexpr double usualFigureWidth = 17;
constexpr double leastFigureWidth = 6;
constexpr double mostFigureWidth = 100;

/// A PDF is meant for paper, and the other pictures for a screen.
constexpr double usualWidthOf(Format format) {
    return format == Format::Pdf ? usualFigureWidth : 0;
}

/// What an exporter is given: the chosen trees, and their run.
struct ExportSelection {
    /// Throws if the run has no such model or tree.
    ExportSelection(const Run& run, const ExportOptions& options);

    const Run& run;
    const Schema& schema;
    Side side;
    std::optional<std::size_t> onlyTree;
    std::span<const Tree> trees;

    /// A sentence for the user and the file, if any of the trees is a reconstruction that differs from its original.
    std::optional<std::string> warning() const;
    Ensemble ensemble() const { return {trees, schema, onlyTree.value_or(0)}; }
    /// A chosen tree's number in the forest, from 1.
    std::size_t numberOf(const Tree& tree) const {
        return onlyTree.value_or(0) + static_cast<std::size_t>(&tree - trees.data()) + 1;
    }
    /// The training rows at each of the tree's nodes.
    std::vector<RowCounts> countsOf(const Tree& tree) const {
        if (const auto& summary = run.forest->summary)
            return summary->nodes[numberOf(tree) - 1];
        return countRows(tree, run.forest->labelled(run.forest->split.training));
    }
};

/// The file's bytes, the same in any locale.
std::string exportBytes(const Run& run, const ExportOptions& options);
/// Returns what the user should know of the file, a sentence each.
std::vector<std::string> saveExport(const Run& run, const ExportOptions& options, const std::string& path);

std::string exportJson(const ExportSelection& selection);
std::string exportJankowski(const ExportSelection& selection);
std::string exportRules(const ExportSelection& selection);
std::string exportDot(const ExportSelection& selection);
std::string exportPython(const ExportSelection& selection);
std::string exportSql(const ExportSelection& selection, const std::string& table);
std::string exportOnnx(const ExportSelection& selection);
std::string exportHistory(const ExportSelection& selection);

/// A user's text as a CSV cell that a spreadsheet shows as text: an apostrophe goes before what would be a formula.
std::string spreadsheetCell(std::string_view text);

} // namespace indt
