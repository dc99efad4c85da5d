#include "base/text.h"
#include "cli/reports.h"
#include "formats/run_file.h"
#include "workflow/evaluation.h"
#include "workflow/induction_report.h"
#include "workflow/training.h"

namespace indt::cli {
namespace {

QJsonObject treeJson(const Induction& found, const SmallTree& small) {
    QJsonObject object{{"leaves", toJson(small.tree.leaves())},
                       {"depth", small.tree.depth()},
                       {"train_score", small.trainScore},
                       {"score", small.score},
                       {"columns", toJson(columnsOf(found.basis->schema, small.tree))}};
    if (found.basis->schema.task == Task::Classification)
        object["balanced_accuracy"] = small.balancedAccuracy;
    if (found.goal == Goal::Forest) {
        object["agreement"] = small.agreement;
        object["fidelity"] = small.fidelity;
    }
    return object;
}

std::string inductionJson(const Induction& found, const std::vector<std::string>& notes) {
    QJsonArray alternatives;
    for (const SmallTree& small : std::span(found.trees).subspan(1))
        alternatives.append(treeJson(found, small));
    const PairedDifference lead = leadOf(found, found.trees.front(), found.cart);
    QJsonObject report = treeJson(found, found.trees.front());
    report["baseline"] = treeJson(found, found.cart);
    report["forest"] = QJsonObject{{"score", found.forestScore}, {"trees", toJson(found.forestTrees)}};
    report["alternatives"] = alternatives;
    report["constant_score"] = found.constant.forest;
    report["split"] = found.basis->split.method.kind();
    report["lead"] = QJsonObject{{"difference", lead.difference}, {"low", lead.low}, {"high", lead.high}};
    report["verdict"] = toJson(reportOf(found).remark);
    report["taught_rows"] = toJson(found.taughtRows);
    report["stopped"] = found.stopped;
    report["seconds"] = found.seconds;
    report["notes"] = toJson(notes);
    return jsonText(report);
}

void deliver(const Induction& found, std::vector<std::string> notes, const Arguments& arguments, Console& console) {
    const Run run = found.runOf(found.trees.front());
    if (!arguments.output.empty())
        saveRun(run, arguments.output);
    const std::vector<std::string> caveats = caveatsOf(found);
    notes.insert(notes.begin(), caveats.begin(), caveats.end());
    if (arguments.json) {
        console.print(inductionJson(found, notes));
    } else {
        const Report report = reportOf(found);
        const std::string split = sentenceOn(found.basis->split);
        console.print(exportBytes(run, {Format::Rules}) + "\n" + tabulate(report.table) + "\n" +
                      (split.empty() ? "" : split + "\n") + report.remark + "\n");
    }
    console.note(caveats);
}

/// A run keeps its own options, but for those that the command line gives again.
TrainedForest openSource(const std::string& path, const Arguments& arguments, Console& console) {
    Settings settings = arguments.settings;
    const Run run = openRun(path, settings.threads, console.control());
    settings.forest = run.forest->options;
    for (const std::string& name : arguments.given) {
        const Setting& setting = settingNamed(name);
        if (setting.group == Setting::Group::Reading)
            throw UsageError(
                "--" + name +
                " is for a data file, and a run's data is already read. To leave a column out, use --forbid.");
        setting.set(settings, setting.get(arguments.settings));
    }
    return sourceFromRun(*run.forest, settings.forest, settings.threads, console.control());
}

void findSmallTree(Goal goal, const std::string& path, const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    const Settings& settings = arguments.settings;
    const NotedData read = goal == Goal::Forest || isRunFile(path) ? NotedData() : readData(path, arguments, console);
    const TrainedForest source = read.data
                                     ? prepareData(read.data, settings.forest, settings.threads, console.control())
                                     : openSource(path, arguments, console);
    const Induction found =
        induceTree(source, {goal, settings.induction, source.options.seed, settings.threads}, console.control());
    console.beginDelivery();
    deliver(found, read.notes, arguments, console);
    if (found.stopped)
        throw Interrupted();
}

} // namespace

void induce(const Arguments& arguments, Console& console) {
    findSmallTree(Goal::Target, arguments.data, arguments, console);
}

void summarize(const Arguments& arguments, Console& console) {
    findSmallTree(Goal::Forest, arguments.run, arguments, console);
}

} // namespace indt::cli
