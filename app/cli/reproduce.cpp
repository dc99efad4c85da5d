#include "base/text.h"
#include "cli/reports.h"
#include "workflow/reproducing.h"

namespace indt::cli {
namespace {

std::string optionOf(const ExperimentRow& row, const char* name) {
    return row.fitting ? settingNamed(name).get({.fitting = *row.fitting}) : "";
}

QJsonArray asJson(const std::vector<ExperimentRow>& rows) {
    QJsonArray array;
    for (const ExperimentRow& row : rows) {
        QJsonObject object{{"model", toJson(row.fitting ? optionOf(row, "method") : "original")}};
        if (row.fitting)
            object["recipe"] = toJson(optionOf(row, "recipe"));
        for (const auto& [key, value] : {std::pair{"loss", row.loss},
                                         {"forest_score", row.forestScore},
                                         {"tree_score", row.treeScore},
                                         {"exact_trees", row.exactTrees},
                                         {"seconds", row.seconds}})
            object[key] = toJson(value);
        array.append(object);
    }
    return array;
}

std::string asText(const std::vector<ExperimentRow>& rows) {
    const auto cell = [](const MeanAndDeviation& value, std::string (*print)(double, int), int digits) {
        return std::isnan(value.mean) ? "" : print(value.mean, digits) + " ± " + print(value.deviation, digits);
    };
    TextTable table{{"model", "recipe", "loss", "RF", "DT", "exact trees", "seconds"}};
    for (const ExperimentRow& row : rows) {
        const char* fitted = row.fitting && row.fitting->method == Method::Meta ? "α-MAML" : "single";
        table.push_back({row.fitting ? fitted : "original", optionOf(row, "recipe"), cell(row.loss, roundedText, 2),
                         cell(row.forestScore, fixedText, 3), cell(row.treeScore, fixedText, 3),
                         cell(row.exactTrees, fixedText, 1), cell(row.seconds, fixedText, 3)});
    }
    return tabulate(table);
}

} // namespace

void reproduce(const Arguments& arguments, Console& console) {
    QJsonArray reports;
    for (const auto& data : readAllData(arguments, console)) {
        const std::vector<ExperimentRow> rows = reproducePaper(data, arguments.settings, console.control());
        reports.append(QJsonObject{{"data", toJson(data->source)}, {"rows", asJson(rows)}});
        if (!arguments.json)
            console.print((reports.size() > 1 ? "\n" : "") + singleLine(data->source) + "\n" + asText(rows));
    }
    if (arguments.json)
        console.print(jsonText({{"sets", reports}}));
}

} // namespace indt::cli
