#include "base/text.h"
#include "cli/reports.h"
#include "formats/run_file.h"
#include "run/class_choices.h"
#include "workflow/evaluation.h"
#include "workflow/induction_report.h"
#include "workflow/pinning.h"
#include "workflow/training.h"

namespace indt::cli {
namespace {

Json treeJson(const Induction& found, const SmallTree& small) {
    Json object{{"leaves", small.tree.leaves()},       {"depth", small.tree.depth()},
                {"train_score", small.trainScore},     {"score", small.heldOut.forest},
                {"smallest_leaf", small.smallestLeaf}, {"columns", columnsOf(small)}};
    if (found.basis->schema.task == Task::Classification)
        object["balanced_accuracy"] = small.heldOut.balancedAccuracy;
    addClassScores(object, small.heldOut);
    if (found.goal == Goal::Forest) {
        object["agreement"] = small.agreement;
        object["fidelity"] = small.fidelity;
    }
    return object;
}

Json leadJson(const Induction& found, Measure measure) {
    const PairedDifference lead = leadOf(found, found.trees.front(), found.cart, measure);
    return {{"difference", lead.difference}, {"low", lead.low}, {"high", lead.high}};
}

Json rivalJson(const Scores& scores) {
    Json object{{"score", scores.forest}};
    addClassScores(object, scores);
    return object;
}

void addChoices(Json& report, const Induction& found) {
    const Run run = found.runOf(found.trees.front());
    const std::set<NodeIndex>& pinned = found.trees.front().standing.pinned;
    report["max_leaves"] = found.size.leaves;
    report["min_leaf"] = found.minLeaf;
    report["pinned"] = pinned;
    report["taught_rows"] = found.taughtRows;
    if (const auto positive = positiveClassOf(*run.forest))
        report["positive"] = run.forest->schema.classes[*positive];
    if (const auto threshold = decisionThresholdOf(*run.forest))
        report["threshold"] = *threshold;
}

std::string inductionJson(const Induction& found, const std::vector<std::string>& notes) {
    Json alternatives = Json::array();
    for (const SmallTree& small : std::span(found.trees).subspan(1))
        alternatives.push_back(treeJson(found, small));
    Json report = treeJson(found, found.trees.front());
    report["baseline"] = treeJson(found, found.cart);
    Json forest = rivalJson(found.forest);
    forest["trees"] = found.forestTrees;
    report["forest"] = forest;
    report["constant"] = rivalJson(found.constant);
    report["alternatives"] = alternatives;
    report["constant_score"] = found.constant.forest;
    report["split"] = found.basis->split.method.kind();
    report["lead"] = leadJson(found, measuresOf(found).front());
    if (found.basis->schema.task == Task::Classification)
        report["auc_lead"] = leadJson(found, Measure::Auc);
    report["verdict"] = reportOf(found).remark;
    addChoices(report, found);
    report["stopped"] = found.stopped;
    report["seconds"] = found.seconds;
    report["notes"] = notes;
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
                      sentencesOnChoices(found) + "\n" + (split.empty() ? "" : split + "\n") + report.remark + "\n");
    }
    console.note(caveats);
}

/// A run keeps its own options, and a small tree its aim, its costs, its class of interest and its pins, but for those
/// that the command line gives again. They go into `settings`.
TrainedForest openSource(const std::string& path, Settings& settings, const Arguments& arguments, Console& console) {
    const Run run = openRun(path, settings.threads, console.control());
    settings.forest = run.forest->options;
    if (!isSmallTree(run.forest->origin)) // a forest's leaves may be far smaller than those that a person reads
        settings.forest.minLeaf.reset();
    if (const auto& search = run.forest->search) {
        settings.induction.loss = search->options.loss;
        settings.induction.costs = search->options.costs;
        settings.induction.positive = search->options.positive;
        settings.induction.pins = pinsOf(run.forest->trees.front(), *run.forest, search->standing.pinned);
    }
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
    Settings settings = arguments.settings;
    const NotedData read = goal == Goal::Forest || isRunFile(path) ? NotedData() : readData(path, arguments, console);
    const TrainedForest source = read.data
                                     ? prepareData(read.data, settings.forest, settings.threads, console.control())
                                     : openSource(path, settings, arguments, console);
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
