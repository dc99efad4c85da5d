#include "workflow/predicting.h"

#include "base/text.h"
#include "formats/export.h"
#include "reading/input_reader.h"
#include "tree/prediction.h"

namespace indt {

Predictions predictFile(const Run& run, Side side, const std::string& path, const ReadingOptions& reading,
                        const JobControl& control) {
    const Forest& trees = run.trees(side);
    const Schema& schema = run.forest->schema;
    NewRows rows = readInputs(path, reading, *run.forest->data, control);
    return {predict({trees, schema}, schema.featuresOf(rows.values, control), allRows(rows.values.rows()), control),
            std::move(rows.warnings)};
}

ReadingOptions readingForNewRows(const Run& run) {
    return {.missing = run.forest->data->reading.missing};
}

std::string predictionsCsv(const Schema& schema, std::span<const double> values) {
    std::vector<std::string> classes;
    for (const std::string& name : schema.classes)
        classes.push_back(spreadsheetCell(name));
    std::string csv = "prediction\n";
    for (const double value : values)
        csv += (schema.task == Task::Regression ? valueText(value, schema.targetStyle)
                                                : classes[static_cast<std::size_t>(value)]) +
               "\n";
    return csv;
}

} // namespace indt
