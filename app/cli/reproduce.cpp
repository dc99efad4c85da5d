#include "cli/reports.h"
#include "cli/sweep_job.h"
#include "workflow/fit_advice.h"
#include "workflow/sweep_report.h"
#include "workflow/sweep_series.h"

namespace indt::cli {
namespace {

Json paperJson(const Sweep& sweep) {
    Json array = Json::array();
    for (const PaperRow& row : paperRowsOf(sweep)) {
        Json object{{"model", row.model}};
        if (!row.recipe.empty())
            object["recipe"] = row.recipe;
        if (row.model == "meta")
            object["rates"] = sweep.innerRates;
        for (const Figure figure : paperFigures)
            object[infoOf(figure).key] = toJson(row.cell[figure]);
        Json published = Json::object();
        for (const Figure figure : publishedColumns)
            if (!std::isnan(row.published[figure]))
                published[infoOf(figure).key] = row.published[figure];
        if (!published.empty())
            object["published"] = published;
        array.push_back(object);
    }
    return array;
}

/// A method or a recipe that is given stands alone.
SweepPlan paperPlanFor(const std::shared_ptr<const Dataset>& data, const Arguments& arguments) {
    SweepPlan plan = paperPlan(data, arguments.settings);
    plan.seeds = arguments.seeds;
    for (Variation& variation : plan.variations)
        if (arguments.given.contains(variation.setting))
            variation.values = {settingNamed(variation.setting).get(arguments.settings)};
    return plan;
}

TextTable allInOne(const std::vector<Sweep>& sweeps, const Arguments& arguments) {
    const bool published = std::ranges::any_of(sweeps, [](const Sweep& sweep) { return !sweep.paperSet.empty(); });
    TextTable all;
    for (std::size_t set = 0; set < sweeps.size(); ++set)
        appendRows(all, arguments.dataFiles[set], paperTableOf(sweeps[set], deviationsFor(arguments.table), published));
    return all;
}

} // namespace

void reproduce(const Arguments& arguments, Console& console) {
    requireApplicable(arguments.settings.fitting, methodsOf(paperPlanFor(nullptr, arguments)));
    Notebook notebook;
    std::vector<std::string> notes;
    SweepJob job(console, notebook, notes);
    std::vector<Sweep> sweeps;
    Json reports = Json::array();
    for (const NotedData& read : readAllData(arguments, console)) {
        const auto& data = read.data;
        job.run(paperPlanFor(data, arguments), false);
        if (notebook.sweep) {
            sweeps.push_back(*notebook.sweep);
            reports.push_back(Json{{"data", data->source},
                                   {"rows", paperJson(sweeps.back())},
                                   {"split", splitOf(sweeps.back())},
                                   {"constant_score", sweeps.back().cells.front()[Figure::ConstantScore].mean}});
        }
        if (!job.isWhole())
            break;
    }
    console.beginDelivery();
    if (!sweeps.empty())
        console.print(arguments.json
                          ? jsonText({{"sets", reports}, {"split", commonSplit(reports)}, {"stopped", !job.isWhole()}})
                          : tabulate(allInOne(sweeps, arguments), arguments.table));
    for (const Sweep& sweep : sweeps)
        console.note({reportOf(sweep).remark});
    job.end();
}

} // namespace indt::cli
