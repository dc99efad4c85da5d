#include "formats/export.h"

#include "base/output_file.h"
#include "base/text.h"
#include "formats/run_file.h"
#include "formats/weights_export.h"
#include "reading/cells/cells.h"
#include "reading/cells/tokenizer.h"
#include "run/tested_pairs.h"
#include "run/without_data.h"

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

std::optional<std::string> ExportSelection::warning() const {
    if (side == Original)
        return std::nullopt;
    std::size_t inexact = 0;
    for (const Tree& tree : trees)
        inexact += sameTree(tree, run.forest->trees[numberOf(tree) - 1]) ? 0 : 1;
    if (inexact == 0)
        return std::nullopt;
    const std::string which = trees.size() == 1 ? "its tree is"
                                                : countText(inexact) + " of its " + countText(trees.size()) +
                                                      (inexact == 1 ? " trees is" : " trees are");
    return "This export is the networks' reconstruction, and " + which +
           " not exact, so its answers may differ from the original's.";
}

std::string exportBytes(const Run& run, const ExportOptions& options) {
    const Run whole = withTestedPairsOnly(withProbabilities(run));
    const ExportSelection selection(whole, options);
    switch (options.format) {
    case Format::Json: return exportJson(selection);
    case Format::Jankowski: return exportJankowski(selection);
    case Format::Rules: return exportRules(selection);
    case Format::Dot: return exportDot(selection);
    case Format::Python: return exportPython(selection);
    case Format::Sql: return exportSql(selection, options.table);
    case Format::Onnx: return exportOnnx(selection);
    case Format::Model:
        if (options.tree)
            throw UsageError("A model is saved whole. Leave out {tree}."_message);
        return writeSafetensors(tensorsOf(withoutData(run, selection.side)));
    case Format::Weights:
    case Format::Networks: return writeSafetensors(weightsOf(run, options));
    case Format::History: return exportHistory(selection);
    default: throw UsageError("Pictures and reports are painted by the indt program, not by the engine.");
    }
}

std::vector<std::string> saveExport(const Run& run, const ExportOptions& options, const std::string& path) {
    if (holdsNetworks(options.format))
        saveSafetensors(weightsOf(run, options), path); // as large as the run, so never held whole
    else
        writeFile(path, exportBytes(run, options));
    if (options.format == Format::History)
        return {};
    const std::optional<Side> side = holdsNetworks(options.format) ? Reconstructed : options.side;
    const auto warning = ExportSelection(run, {.side = side, .tree = options.tree}).warning();
    return warning ? std::vector{*warning} : std::vector<std::string>();
}

std::string spreadsheetCell(std::string_view text) {
    const std::string_view start = trimmed(text);
    const bool loneSign = start == "+" || start == "-";
    const bool formula = !start.empty() && std::string_view("=+-@\r\n").find(start.front()) != std::string_view::npos &&
                         !loneSign && !parseNumber(start, {}) && !parseNumber(start, {DecimalMark::Comma});
    return quotedCell((formula ? "'" : "") + std::string(text));
}

} // namespace indt
