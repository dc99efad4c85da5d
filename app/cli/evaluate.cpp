#include "cli/reports.h"
#include "workflow/cross_validating.h"

namespace indt::cli {
namespace {

QJsonObject foldsJson(const std::vector<double>& scores) {
    QJsonObject object = toJson(statisticsOf(scores));
    object["folds"] = toJson(scores);
    return object;
}

QJsonObject setJson(const CrossValidation& set, bool withFolds) {
    QJsonObject object{{"data", toJson(set.data->source)},
                       {"rows", toJson(set.data->rows())},
                       {"score", set.data->task() == Task::Regression ? "r2"
                                 : set.balanced                       ? "balanced_accuracy"
                                                                      : "accuracy"},
                       {"cart", foldsJson(set.cart)},
                       {"induced", foldsJson(set.induced)},
                       {"forest", foldsJson(set.forest)},
                       {"lead", foldsJson(set.leads())},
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
    const auto all = readAllData(arguments, console);
    for (const auto& data : all)
        requireFolds(*data, arguments.folds);
    std::vector<CrossValidation> sets;
    for (const auto& data : all)
        sets.push_back(crossValidate(data, arguments.folds, arguments.settings, console.control()));
    if (arguments.json) {
        QJsonArray reports;
        for (const CrossValidation& set : sets)
            reports.append(setJson(set, arguments.withFolds));
        console.print(jsonText({{"folds", arguments.folds}, {"sets", reports}}));
        return;
    }
    const Report report = reportOf(sets, deviationsFor(arguments.table));
    console.print(tabulate(report.table, arguments.table));
    console.note({report.remark});
}

} // namespace indt::cli
