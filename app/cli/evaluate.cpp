#include "cli/reports.h"
#include "splitting/row_splitter.h"
#include "workflow/cross_validating.h"

namespace indt::cli {
namespace {

QJsonObject foldsJson(const std::vector<double>& scores) {
    QJsonObject object = toJson(statisticsOf(scores));
    object["folds"] = toJson(scores);
    return object;
}

QJsonObject setJson(const CrossValidation& set, const std::vector<std::string>& notes, bool withFolds) {
    QJsonObject object{{"data", toJson(set.data->source)},
                       {"rows", toJson(set.data->rows())},
                       {"score", set.data->task() == Task::Regression ? "r2"
                                 : set.balanced                       ? "balanced_accuracy"
                                                                      : "accuracy"},
                       {"cart", foldsJson(set.cart)},
                       {"induced", foldsJson(set.induced)},
                       {"forest", foldsJson(set.forest)},
                       {"lead", foldsJson(set.leads())},
                       {"constant", foldsJson(set.constant)},
                       {"constant_score", statisticsOf(set.constant).mean},
                       {"split", set.split.kind()},
                       {"notes", toJson(notes)},
                       {"seconds", set.seconds}};
    if (withFolds) {
        QJsonArray folds;
        for (std::size_t row = 0; row < set.foldOfRow.size(); ++row) {
            while (folds.size() < set.data->fileRows[row]) // rows without a target
                folds.append(QJsonValue());
            folds.append(set.foldOfRow[row]);
        }
        object["row_folds"] = folds;
    }
    return object;
}

} // namespace

void evaluateSets(const Arguments& arguments, Console& console) {
    std::vector<NotedData> all = readAllData(arguments, console);
    const ForestOptions& options = arguments.settings.forest;
    for (const NotedData& read : all) // so that too few rows fail at once
        RowSplitter(*read.data, options.split).assignFolds(arguments.folds, options.seed);

    std::vector<CrossValidation> sets;
    std::vector<std::string> notes;
    QJsonArray reports;
    for (NotedData& read : all) {
        sets.push_back(crossValidate(read.data, arguments.folds, arguments.settings, console.control()));
        for (const std::string& caveat : caveatsOf(sets.back()))
            console.note({read.notes.emplace_back(all.size() > 1 ? read.data->source + ": " + caveat : caveat)});
        notes.insert(notes.end(), read.notes.begin(), read.notes.end());
        reports.append(setJson(sets.back(), read.notes, arguments.withFolds));
    }
    if (arguments.json) {
        const QJsonValue constant = sets.size() == 1 ? reports.at(0)["constant_score"] : QJsonValue();
        console.print(jsonText({{"folds", arguments.folds},
                                {"sets", reports},
                                {"split", commonSplit(reports)},
                                {"constant_score", constant},
                                {"notes", toJson(notes)}}));
        return;
    }
    const Report report = reportOf(sets, deviationsFor(arguments.table));
    console.print(tabulate(report.table, arguments.table));
    console.note({report.remark});
}

} // namespace indt::cli
