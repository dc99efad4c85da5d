#include "formats/export.h"
#include "formats/run_file.h"
#include "importing/model_readers.h"
#include "workflow/evaluation.h"
#include "workflow/importing.h"
#include "workflow/training.h"

#include <set>

namespace {

using namespace indt;

/// Three rows in the shape that the model asks for. A name with an underscore is taken for one-hot.
Dataset dataFor(const ImportedModel& model) {
    const auto cells = std::make_shared<const std::vector<double>>(std::vector{0.0, 1.0, missingValue});
    Dataset data{.target = std::make_shared<const std::vector<double>>(3, 0.0), .fileRows = {0, 1, 2}};
    std::set<std::string> names;
    for (const ModelInput& input : std::span(model.inputs).first(std::min<std::size_t>(model.inputs.size(), 40))) {
        const Feature& feature = input.feature;
        InputColumn column{feature.name, feature.kind, feature.categories, data.inputs.size()};
        if (const std::size_t mark = column.name.find('_'); mark != std::string::npos && !model.rotation)
            column = {feature.name.substr(0, mark),
                      ColumnKind::Categorical,
                      {feature.name.substr(mark + 1)},
                      column.position};
        if (column.kind == ColumnKind::Categorical)
            column.categories.insert(column.categories.end(), {"blue", "green", "red"});
        else
            column.categories.clear();
        if (column.name.empty() || names.insert(column.name).second) {
            data.fileColumns.push_back(column.name);
            data.inputs.push_back(column);
        }
    }
    data.values.columns.assign(data.inputs.size(), cells);
    data.targetColumn = {.name = "y", .position = data.inputs.size()};
    data.fileColumns.emplace_back("y");
    data.writtenColumns = data.fileColumns;
    if (!model.classes.empty()) {
        data.targetColumn.kind = ColumnKind::Categorical;
        data.targetColumn.categories = {model.classes.front()};
    }
    return data;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    Run run;
    try {
        const ImportedModel model = readModel({bytes, size});
        run = adoptModel(dataFor(model), model, "fuzz", {.forest = {.testFraction = 0.4}});
        evaluate(fitRun(run, {.epochs = 1, .width = 2}, 1));
        for (const Format format : {Format::Json, Format::Rules, Format::Python, Format::Onnx})
            exportBytes(run, {format});
    } catch (const Error&) { // a refusal is a right answer
        return 0;
    }
    runOf(readSafetensors(writeSafetensors(tensorsOf(run))), 1, {}); // what was taken in must open again
    return 0;
}
