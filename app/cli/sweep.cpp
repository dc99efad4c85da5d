#include "base/output_file.h"
#include "base/text.h"
#include "cli/off_screen.h"
#include "cli/reports.h"
#include "cli/sweep_job.h"
#include "formats/run_file.h"
#include "plots/chart_view.h"
#include "plots/sweep_chart.h"
#include "workflow/fit_advice.h"
#include "workflow/importing.h"
#include "workflow/sweep_series.h"

namespace indt::cli {
namespace {

Json cellsJson(const Sweep& sweep) {
    Json rows = Json::array();
    for (const SweepCell& cell : sweep.cells) {
        Json settings = Json::object();
        for (std::size_t at = 0; at < cell.values.size(); ++at)
            settings[sweep.variations[at].setting] = cell.values[at];
        Json row{{"settings", settings}};
        for (const FigureInfo& info : allFigures())
            row[info.key] = toJson(cell[info.figure]);
        rows.push_back(row);
    }
    return rows;
}

std::string sweepJson(std::span<const FileSweep> files, std::size_t seeds, const std::vector<std::string>& notes) {
    Json sets = Json::array();
    for (const FileSweep& file : files)
        sets.push_back(Json{{"data", file.data}, {"rows", cellsJson(file.sweep)}, {"split", splitOf(file.sweep)}});
    const Sweep mean = meanOf(files);
    return jsonText({{"rows", cellsJson(mean)},
                     {"sets", sets},
                     {"split", commonSplit(sets)},
                     {"seeds", seeds},
                     {"stopped", mean.cells.size() < mean.plannedCells},
                     {"notes", notes}});
}

void savePlot(const std::shared_ptr<const Sweep>& sweep, const Arguments& arguments) {
    const OffScreen application;
    const Figure figure = arguments.figures.empty() ? ui::mostTellingFigure(*sweep) : arguments.figures.front();
    writeFile(arguments.plot, ui::ChartView::figure(ui::SweepChart{sweep, figure}, plotFormatOf(arguments.plot),
                                                    plotWidthOf(arguments)));
}

/// A run's forest is kept, unless the command line says how to grow one: then the run gives the data and the defaults.
void takeFromRun(SweepPlan& plan, const std::shared_ptr<const TrainedForest>& source, const Arguments& arguments) {
    plan.data = source->data;
    plan.knownForests = {source};
    plan.settings.forest = source->options;
    bool grows = variesForest(plan.variations);
    for (const std::string& name : arguments.given)
        if (const Setting& setting = settingNamed(name); setting.group == Setting::Group::Forest) {
            setting.set(plan.settings, setting.get(arguments.settings));
            grows = true;
        }
    if (!grows)
        plan.forest = source;
}

/// The command line as it concerns one of its files. Reading options are for the data files, if there are any.
Arguments argumentsFor(const std::string& path, Arguments arguments) {
    arguments.data = path;
    if (!std::ranges::all_of(arguments.dataFiles, isRunFile))
        std::erase_if(arguments.given,
                      [](const std::string& name) { return settingNamed(name).group == Setting::Group::Reading; });
    return arguments;
}

/// Gives the plan the data or the run that `arguments.data` names. The notebook, if any, takes a run's fits.
SweepPlan withSource(SweepPlan plan, const Arguments& arguments, Console& console, Notebook* notebook,
                     std::vector<std::string>& notes) {
    if (isRunFile(arguments.data)) {
        const auto source = openSourceRun(arguments, console, notebook).forest;
        takeFromRun(plan, source, arguments);
        if (!plan.forest && source->origin == Origin::Imported)
            console.note({notes.emplace_back("With an option of the forest, random forests are grown on the run's "
                                             "data, in place of its imported model.")});
        return plan;
    }
    const NotedData read = readData(arguments.data, arguments, console);
    plan.data = read.data;
    notes.insert(notes.end(), read.notes.begin(), read.notes.end());
    if (!arguments.importedForest.empty()) {
        plan.forest = importForest(*read.data, arguments.importedForest, plan.settings, console.control()).forest;
        const std::vector<std::string>& remarks = plan.forest->importRemarks.notes;
        notes.insert(notes.end(), remarks.begin(), remarks.end());
        console.note(remarks);
    }
    return plan;
}

void checkFiles(const Arguments& arguments, Console& console) {
    if (arguments.dataFiles.size() > 1 && !arguments.output.empty())
        throw UsageError("-o saves a run, which holds one data set. Give one file, or leave out -o.");
    if (arguments.dataFiles.size() > 1 && !arguments.importedForest.empty())
        throw UsageError(
            "--forest is a model of one data file. Save each import with indt train -o, and sweep those runs.");
    checkOutput(arguments, console);
    if (!arguments.plot.empty())
        checkPlot(arguments);
}

void deliver(std::span<const FileSweep> files, std::vector<std::string> notes, const Arguments& arguments,
             Console& console) {
    for (const FileSweep& file : files)
        if (!file.sweep.warning.empty())
            notes.push_back(file.sweep.warning);
    const Report report = reportOf(files, deviationsFor(arguments.table), arguments.figures);
    console.print(arguments.json ? sweepJson(files, arguments.seeds, notes) : tabulate(report.table, arguments.table));
    console.note({report.remark});
    if (arguments.plot.empty())
        return;
    if (const auto mean = std::make_shared<const Sweep>(meanOf(files)); mean->cells.empty())
        console.note({"No cell was finished for all files, so there is no mean to plot."});
    else
        savePlot(mean, arguments);
}

} // namespace

void sweep(const Arguments& arguments, Console& console) {
    const SweepPlan common{
        .settings = arguments.settings, .variations = arguments.variations, .seeds = arguments.seeds};
    checkPlan(common);
    requireApplicable(arguments.settings.fitting, methodsOf(common));
    checkFiles(arguments, console);
    const bool saving = !arguments.output.empty();
    Notebook notebook;
    std::vector<std::string> notes;
    std::vector<SweepPlan> plans; // all the files first, so that a bad one fails at once
    std::vector<FileSweep> files;
    for (const std::string& path : arguments.dataFiles) {
        plans.push_back(
            withSource(common, argumentsFor(path, arguments), console, saving ? &notebook : nullptr, notes));
        files.push_back({path, plans.back().data->task()});
    }

    SweepJob job(console, notebook, notes);
    for (std::size_t at = 0; at < plans.size() && (at == 0 || job.isWhole()); ++at) {
        job.run(plans[at], saving, files.size() > 1 ? files[at].data : "");
        if (notebook.sweep)
            files[at].sweep = *notebook.sweep;
    }
    console.beginDelivery();
    if (!files.front().sweep.cells.empty()) {
        deliver(files, notes, arguments, console);
        if (saving)
            saveRun({notebook.experiments.back().forest, notebook.experiments.back().fit}, arguments.output, notebook);
    }
    job.end();
}

} // namespace indt::cli
