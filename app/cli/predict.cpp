#include "base/text.h"
#include "cli/reports.h"
#include "formats/run_file.h"
#include "workflow/scoring.h"

namespace indt::cli {
namespace {

std::string scoreJson(const Query& query, const ScoreSheet& sheet, Side side, const std::vector<std::string>& notes) {
    Json report = toJson(sheet.scores);
    report["score"] = sheet.scores.forest;
    report.erase("forest_score");
    report.erase("tree_score");
    report["rows"] = sheet.rows.size();
    report["constant_score"] = sheet.constant.forest;
    report["model"] = nameOf(side);
    report["notes"] = notes;
    if (query.forest->schema.task == Task::Classification) {
        report["classes"] = query.rows.target.classes;
    } else {
        report["rmse"] = sheet.rootMeanSquareError;
        report["mae"] = sheet.meanAbsoluteError;
    }
    return jsonText(report);
}

} // namespace

void predict(const Arguments& arguments, Console& console) {
    const Run run = openModel(arguments.run, arguments.settings.threads, console.control());
    if (arguments.probabilities && run.forest->schema.task == Task::Regression)
        throw Error({arguments.run}, "it predicts a number, which has no probabilities. Leave out --probabilities.");
    const Forest& trees = run.trees(arguments.exporting.side.value_or(run.defaultSide()));
    const Query query = readNewRows(run, {.texts = arguments.withInput}, arguments, console);
    const Probabilities probabilities = arguments.probabilities ? Probabilities::With : Probabilities::Without;
    console.print(
        answersCsv(query, answer(query, trees, probabilities, arguments.settings.threads, console.control())));
    console.note(query.rows.warnings);
}

void scoreRows(const Arguments& arguments, Console& console) {
    const Run run = openModel(arguments.run, arguments.settings.threads, console.control());
    const Side side = arguments.exporting.side.value_or(run.defaultSide());
    const Forest& trees = run.trees(side);
    const Query query = readNewRows(run, {.target = true}, arguments, console);
    const std::array sheets{
        scoreAnswers(query, answer(query, trees, Probabilities::With, arguments.settings.threads, console.control()))};
    std::vector<std::string> notes = caveatsOnScores(query, sheets[0]);
    notes.insert(notes.end(), query.rows.warnings.begin(), query.rows.warnings.end());
    console.print(arguments.json ? scoreJson(query, sheets[0], side, notes)
                                 : tabulate(tableOf(*query.forest, sheets, std::array{std::string(nameOf(side))})) +
                                       confusionTable(query.rows.target.classes, sheets[0].scores));
    console.note(notes);
}

} // namespace indt::cli
