#include "base/output_file.h"
#include "base/text.h"
#include "cli/off_screen.h"
#include "cli/reports.h"
#include "cli/sweep_job.h"
#include "formats/run_file.h"
#include "plots/chart_view.h"
#include "plots/sweep_chart.h"
#include "workflow/importing.h"
#include "workflow/sweep_report.h"

namespace indt::cli {
namespace {

std::string sweepJson(const Sweep& sweep, std::size_t seeds, const std::vector<std::string>& notes) {
    QJsonArray rows;
    for (const SweepCell& cell : sweep.cells) {
        QJsonObject settings;
        for (std::size_t at = 0; at < cell.values.size(); ++at)
            settings[QString::fromStdString(sweep.variations[at].setting)] = toJson(cell.values[at]);
        QJsonObject row{{"settings", settings}};
        for (const FigureInfo& info : allFigures())
            row[info.key] = toJson(cell[info.figure]);
        rows.append(row);
    }
    return jsonText({{"rows", rows},
                     {"seeds", toJson(seeds)},
                     {"stopped", sweep.cells.size() < sweep.plannedCells},
                     {"notes", toJson(notes)}});
}

Format plotFormatOf(const std::string& path) {
    for (const FormatInfo& info : formats)
        if (isPicture(info.format) &&
            QString::fromStdString(path).endsWith(QString(".") + info.extension, Qt::CaseInsensitive))
            return info.format;
    throw UsageError("--plot is " + inQuotes(path) + ", but must end in .pdf, .svg or .png.");
}

void checkPlot(const Arguments& arguments) {
    plotFormatOf(arguments.plot);
    if (!arguments.output.empty() && isSameOutput(arguments.plot, arguments.output))
        throw UsageError("--plot and -o name the same file, and the run would replace the plot. Give them two names.");
    requireNoInput(arguments.plot, "--plot", arguments);
    requireWritable(arguments.plot);
}

void savePlot(const std::shared_ptr<const Sweep>& sweep, const Arguments& arguments) {
    const OffScreen application;
    const Figure figure = arguments.figures.empty() ? ui::mostTellingFigure(*sweep) : arguments.figures.front();
    const double width = arguments.exporting.width.value_or(0);
    writeFile(arguments.plot, ui::ChartView::figure(ui::SweepChart{sweep, figure}, plotFormatOf(arguments.plot),
                                                    width > 0 ? width : usualFigureWidth));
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

} // namespace

void sweep(const Arguments& arguments, Console& console) {
    const JobControl& control = console.control();
    SweepPlan plan{.settings = arguments.settings, .variations = arguments.variations, .seeds = arguments.seeds};
    checkPlan(plan);
    requireApplicable(arguments, methodsOf(plan));
    checkOutput(arguments, console);
    if (!arguments.plot.empty())
        checkPlot(arguments);
    const bool saving = !arguments.output.empty();
    Notebook notebook;
    std::vector<std::string> notes;
    if (isRunFile(arguments.data)) {
        const auto source = openSourceRun(arguments, console, saving ? &notebook : nullptr).forest;
        takeFromRun(plan, source, arguments);
        if (!plan.forest && source->origin == Origin::Imported)
            console.note({notes.emplace_back("With an option of the forest, random forests are grown on the run's "
                                             "data, in place of its imported model.")});
    } else {
        const NotedData read = readData(arguments.data, arguments, console);
        plan.data = read.data;
        notes = read.notes;
        if (!arguments.importedForest.empty()) {
            plan.forest =
                importForest(*read.data, arguments.importedForest, plan.settings.forest, plan.settings.threads, control)
                    .forest;
            const std::vector<std::string>& remarks = plan.forest->importRemarks.notes;
            notes.insert(notes.end(), remarks.begin(), remarks.end());
            console.note(remarks);
        }
    }

    SweepJob job(console, notebook, notes);
    job.run(plan, saving);
    console.beginDelivery();
    if (notebook.sweep) {
        if (!notebook.sweep->warning.empty())
            notes.push_back(notebook.sweep->warning);
        const Report report = reportOf(*notebook.sweep, deviationsFor(arguments.table), arguments.figures);
        console.print(arguments.json ? sweepJson(*notebook.sweep, arguments.seeds, notes)
                                     : tabulate(report.table, arguments.table));
        console.note({report.remark});
        if (!arguments.plot.empty())
            savePlot(notebook.sweep, arguments);
        if (saving)
            saveRun({notebook.experiments.back().forest, notebook.experiments.back().fit}, arguments.output, notebook);
    }
    job.end();
}

} // namespace indt::cli
