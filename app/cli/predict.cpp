#include "cli/command.h"
#include "formats/run_file.h"
#include "workflow/predicting.h"

namespace indt::cli {

void predict(const Arguments& arguments, Console& console) {
    const Run run = openRun(arguments.run, arguments.settings.threads, console.control());
    ReadingOptions reading = arguments.settings.reading;
    if (!arguments.given.contains("missing"))
        reading.missing = readingForNewRows(run).missing;
    const Side side = arguments.exporting.side.value_or(run.defaultSide());
    const Predictions predictions = predictFile(run, side, arguments.data, reading, console.control());
    console.print(predictionsCsv(run.forest->schema, predictions.values));
    console.note(predictions.warnings);
}

} // namespace indt::cli
