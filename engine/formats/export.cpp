#include "formats/export.h"

#include "base/output_file.h"
#include "base/text.h"
#include "formats/weights_export.h"
#include "reading/cells.h"
#include "reading/records.h"

namespace indt {

ExportSelection::ExportSelection(const Run& run, const ExportOptions& options)
    : run(run), schema(run.forest->schema), side(options.side.value_or(run.defaultSide())), onlyTree(options.tree),
      trees(run.trees(side)) {
    if (onlyTree && *onlyTree >= trees.size())
        throw Error("There is no tree " + std::to_string(*onlyTree + 1) + ": the forest has " +
                    counted(trees.size(), "tree") + ". Give a {tree} from 1 to "_message +
                    std::to_string(trees.size()) + ".");
    if (onlyTree)
        trees = trees.subspan(*onlyTree, 1);
}

std::string exportBytes(const Run& run, const ExportOptions& options) {
    const Run whole = withProbabilities(run);
    const ExportSelection selection(whole, options);
    switch (options.format) {
    case Format::Json: return exportJson(selection);
    case Format::Jankowski: return exportJankowski(selection);
    case Format::Rules: return exportRules(selection);
    case Format::Dot: return exportDot(selection);
    case Format::Python: return exportPython(selection);
    case Format::Onnx: return exportOnnx(selection);
    case Format::Weights:
    case Format::Networks: return writeSafetensors(weightsOf(run, options));
    case Format::History: return exportHistory(selection);
    default: throw UsageError("Pictures are painted by the indt program, not by the engine.");
    }
}

std::vector<std::string> saveExport(const Run& run, const ExportOptions& options, const std::string& path) {
    if (holdsNetworks(options.format))
        saveSafetensors(weightsOf(run, options), path); // as large as the run, so never held whole
    else
        writeFile(path, exportBytes(run, options));
    return {};
}

std::string spreadsheetCell(std::string_view text) {
    const std::string_view start = trimmed(text);
    const bool loneSign = start == "+" || start == "-";
    const bool formula = !start.empty() && std::string_view("=+-@\r\n").find(start.front()) != std::string_view::npos &&
                         !loneSign && !parseNumber(start, {}) && !parseNumber(start, {DecimalMark::Comma});
    return quotedCell((formula ? "'" : "") + std::string(text));
}

} // namespace indt
