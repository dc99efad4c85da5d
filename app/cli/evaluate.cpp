#include "cli/reports.h"
#include "splitting/row_splitter.h"
#include "workflow/cross_validating.h"

namespace indt::cli {
namespace {

Json foldsJson(const std::vector<double>& scores) {
    Json object = toJson(statisticsOf(scores));
    object["folds"] = scores;
    return object;
}

/// The first measure, with the means of any others.
Json modelJson(const CrossValidation& set, const std::vector<Scores>& folds) {
    Json object = foldsJson(figuresOf(folds, set.measures.front()));
    if (set.data->task() == Task::Regression)
        return object;
    std::vector<double> logLosses;
    for (const Scores& scores : folds)
        logLosses.push_back(scores.logLoss);
    object["log_loss"] = statisticsOf(logLosses).mean;
    for (const Measure measure : std::span(set.measures).subspan(1))
        object[measure == Measure::Cost ? "cost" : "auc"] = statisticsOf(figuresOf(folds, measure)).mean;
    return object;
}

void copyClassScores(const Json& from, Json& to) {
    for (const char* key : {"auc", "log_loss", "cost"})
        if (from.contains(key))
            to[key] = from[key];
}

Json setJson(const CrossValidation& set, const std::vector<std::string>& notes, bool withFolds) {
    const Measure first = set.measures.front();
    Json object{{"data", set.data->source},
                {"rows", set.data->rows()},
                {"score", set.data->task() == Task::Regression ? "r2"
                          : first == Measure::BalancedAccuracy ? "balanced_accuracy"
                                                               : "accuracy"},
                {"cart", modelJson(set, set.cart)},
                {"induced", modelJson(set, set.induced)},
                {"forest", modelJson(set, set.forest)},
                {"lead", foldsJson(set.leads(first))},
                {"constant", modelJson(set, set.constant)},
                {"constant_score", statisticsOf(figuresOf(set.constant, first)).mean},
                {"leaves", foldsJson(set.leaves)},
                {"split", set.split.kind()},
                {"notes", notes},
                {"seconds", set.seconds}};
    copyClassScores(object.at("induced"), object);
    for (const Measure measure : std::span(set.measures).subspan(1))
        object[measure == Measure::Cost ? "cost_lead" : "auc_lead"] = foldsJson(set.leads(measure));
    if (withFolds) {
        Json folds = Json::array();
        for (std::size_t row = 0; row < set.foldOfRow.size(); ++row) {
            while (folds.size() < set.data->fileRows[row]) // rows without a target
                folds.push_back(Json());
            folds.push_back(set.foldOfRow[row]);
        }
        object["row_folds"] = folds;
    }
    return object;
}

} // namespace

void evaluateSets(const Arguments& arguments, Console& console) {
    std::vector<NotedData> all = readAllData(arguments, console);
    const ForestOptions& options = arguments.settings.forest;
    for (const NotedData& read : all) { // so that these fail at once
        RowSplitter(*read.data, options.split).assignFolds(arguments.folds, options.seed);
        if (const Rows& places = read.data->fileRows;
            arguments.withFolds && std::ranges::adjacent_find(places) != places.end())
            throw Error({read.data->source},
                        "a row of a table of counts is spread over all folds. Leave out --with-folds.");
    }

    std::vector<CrossValidation> sets;
    std::vector<std::string> notes;
    Json reports = Json::array();
    for (NotedData& read : all) {
        sets.push_back(crossValidate(read.data, arguments.folds, arguments.settings, console.control()));
        for (const std::string& caveat : caveatsOf(sets.back()))
            console.note({read.notes.emplace_back(all.size() > 1 ? read.data->source + ": " + caveat : caveat)});
        notes.insert(notes.end(), read.notes.begin(), read.notes.end());
        reports.push_back(setJson(sets.back(), read.notes, arguments.withFolds));
    }
    if (arguments.json) {
        const Json constant = sets.size() == 1 ? reports.at(0)["constant_score"] : Json();
        Json report{{"folds", arguments.folds},
                    {"sets", reports},
                    {"split", commonSplit(reports)},
                    {"constant_score", constant},
                    {"notes", notes}};
        if (sets.size() == 1)
            copyClassScores(reports.at(0), report);
        console.print(jsonText(report));
        return;
    }
    const Report report = reportOf(sets, deviationsFor(arguments.table));
    console.print(tabulate(report.table, arguments.table));
    console.note({report.remark});
}

} // namespace indt::cli
