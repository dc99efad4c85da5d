#include "base/text.h"
#include "cli/reports.h"
#include "formats/run_file.h"
#include "workflow/fit_advice.h"
#include "workflow/importing.h"
#include "workflow/meta_credit.h"
#include "workflow/training.h"

namespace indt::cli {
namespace {

std::string asJson(const Run& run, const Evaluation& evaluation, const Figures& figures, double readSeconds,
                   const std::vector<std::string>& notes) {
    const TrainedForest& forest = *run.forest;
    Json seconds{{"read", readSeconds}, {"forest", forest.seconds}};
    Json report = Json::object();
    if (run.fit) {
        report = toJson(evaluation.exact);
        report["reconstructed"] = toJson(*evaluation.reconstructed);
        report["agreement"] = evaluation.agreement;
        report["before_solve"] = toJson(run.fit->beforeSolve);
        report["epochs"] = run.fit->epochs;
        report["loss"] = run.fit->loss;
        report["parameters"] = run.fit->model->parameters();
        report["width"] = run.fit->model->spec.width;
        report["pages"] = run.fit->model->pages();
        for (const Figure figure : {Figure::ThresholdError, Figure::Rerouted})
            report[infoOf(figure).key] = figures[figure];
        if (run.fit->afterSolve)
            report["after_solve"] = toJson(*run.fit->afterSolve);
        if (run.fit->model->meta) {
            report["pages_trained_on"] = run.fit->pagesTrainedOn;
            report["rollbacks"] = run.fit->history.rollbacks;
        }
        seconds["fit"] = run.fit->seconds;
    }
    report["target"] = forest.schema.target;
    report["trees"] = forest.trees.size();
    report["boosted"] = forest.schema.boosting.has_value();
    report["nodes"] = nodeCount(forest.trees);
    report["depth"] = depthOf(forest.trees);
    report["original"] = toJson(evaluation.original);
    addClassScores(report, evaluation.reconstructed.value_or(evaluation.original));
    report["constant_score"] = evaluation.constant.forest;
    report["split"] = forest.split.method.kind();
    report["notes"] = notes;
    report["seconds"] = seconds;
    return jsonText(report);
}

std::string scoreTable(const TrainedForest& forest, const Evaluation& evaluation) {
    const Task task = forest.schema.task;
    const bool boosted = forest.schema.boosting.has_value();
    TextTable rows{
        {scoreName(task) + " on " + counted(forest.split.heldOut.size(), "held-out row"), "forest", "mean tree"}};
    if (task == Task::Classification)
        rows.front().insert(rows.front().end(), {"balanced", "AUC"});
    const auto add = [&](const char* name, const Scores& scores) {
        rows.push_back({name, scoreText(task, scores.forest), scoreText(task, scores.meanTree)});
        if (task == Task::Classification)
            rows.back().insert(rows.back().end(),
                               {scoreText(task, scores.balancedAccuracy), decimalScoreText(scores.auc)});
    };
    add("original", evaluation.original);
    if (evaluation.reconstructed) {
        add("reconstructed", *evaluation.reconstructed);
        rows.push_back({"agreement", scoreText(Task::Classification, evaluation.agreement), ""});
    }
    add("constant answer", evaluation.constant);
    rows.back()[2].clear();
    for (std::size_t row = 0; boosted && row < rows.size(); ++row) // one of its trees has no score
        rows[row].erase(rows[row].begin() + 2);
    return tabulate(rows);
}

std::string asText(const Run& run, const Evaluation& evaluation, const Figures& figures) {
    const TrainedForest& forest = *run.forest;
    TextTable rows{
        {"target",
         shortened(forest.schema.target, 60) + ", " +
             (forest.schema.task == Task::Regression ? "regression"
                                                     : counted(forest.schema.classes.size(), "class", "classes"))},
        {"forest", counted(forest.trees.size(), forest.schema.boosting ? "boosted tree" : "tree") + ", " +
                       counted(nodeCount(forest.trees), "node") + ", depth " + std::to_string(depthOf(forest.trees)) +
                       (forest.seconds > 0 ? ", in " + secondsText(forest.seconds) : "")}};
    if (run.fit) {
        const Fit& fit = *run.fit;
        const std::size_t pages = fit.model->pages();
        const std::string onPages = pages > forest.trees.size() ? " on " + counted(pages, "page") : "";
        rows.push_back({"networks", counted(fit.model->parameters(), "number") + onPages + ", width " +
                                        std::to_string(fit.model->spec.width) + ", " + counted(fit.epochs, "epoch") +
                                        ", loss " + roundedText(fit.loss, 3) + ", in " + secondsText(fit.seconds)});
        rows.push_back({"exact", describe(evaluation.exact, forest.trees)});
        if (const auto credit = metaCreditOf(run, evaluation.exact))
            std::ranges::copy(tableOf(*credit), std::back_inserter(rows));
        else if (fit.options.recipe == Recipe::Exact)
            rows.push_back({"before the solve", describe(fit.beforeSolve, forest.trees)});
        if (evaluation.exact.trees < forest.trees.size()) {
            rows.push_back({"threshold error", figureText(Figure::ThresholdError, figures[Figure::ThresholdError]) +
                                                   " standard deviations"});
            rows.push_back({"rerouted", percentText(figures[Figure::Rerouted]) + " of the rows, per tree"});
        }
        if (!fit.history.rollbacks.empty())
            rows.push_back({"rollbacks", countText(fit.history.rollbacks.size()) + ", the first at epoch " +
                                             countText(fit.history.rollbacks.front())});
    }
    if (forest.split.heldOut.empty())
        return tabulate(rows);
    rows.push_back({"held out", counted(forest.split.heldOut.size(), "row") + ", " + describe(forest.split.method)});
    return tabulate(rows) + "\n" + scoreTable(forest, evaluation) +
           (run.fit ? "" : confusionTable(forest.schema.classes, evaluation.original));
}

/// A forest, and how it was come by.
struct Source {
    Run run;
    std::vector<std::string> notes;
    double readSeconds = 0;
    Notebook notebook;
};

/// `fitting` is null for a forest that is not to be fitted.
Source growOrImport(const FitOptions* fitting, const Arguments& arguments, Console& console) {
    const Settings& settings = arguments.settings;
    const Stopwatch watch;
    const auto [data, notes] = readData(arguments.data, arguments, console);
    Source source{.notes = notes, .readSeconds = watch.seconds()};
    if (!arguments.importedForest.empty())
        source.run = importForest(*data, arguments.importedForest, settings, console.control());
    else if (fitting != nullptr)
        source.run = trainForestToFit(data, settings.forest, *fitting, settings.threads, console.control());
    else
        source.run = trainForest(data, settings.forest, settings.threads, console.control());
    return source;
}

Source savedForest(const Arguments& arguments, Console& console) {
    for (const std::string& name : arguments.given)
        if (settingNamed(name).group == Setting::Group::Forest)
            throw UsageError("--" + name + " is for growing a forest, and a run has its own. " +
                             (name == "seed" ? "For other networks, use --fit-seed." : "Give the data file instead."));
    const Stopwatch watch;
    Source source;
    source.run = {openSourceRun(arguments, console, arguments.output.empty() ? nullptr : &source.notebook).forest};
    source.readSeconds = watch.seconds();
    return source;
}

void report(Source source, const Arguments& arguments, Console& console) {
    const Run& run = source.run;
    const Evaluation evaluation = evaluate(run, console.control());
    const Figures figures = run.fit ? figuresOf(run, evaluation, console.control()) : Figures();
    if (!source.notebook.experiments.empty())
        source.notebook.add(experimentOf(run.forest, *run.fit, figures));
    saveIfAsked(run, arguments, console, source.notebook);
    const std::vector<std::string> caveats = caveatsOf(run, evaluation);
    source.notes.insert(source.notes.begin(), caveats.begin(), caveats.end());
    console.print(arguments.json ? asJson(run, evaluation, figures, source.readSeconds, source.notes)
                                 : asText(run, evaluation, figures));
    console.note(caveats);
    if (const std::size_t inexact = run.forest->trees.size() - evaluation.exact.trees; run.fit && inexact > 0)
        console.note(
            {counted(inexact, "tree is", "trees are") + " not exact. " + onInexactFit(run.fit->options).withFlags()});
}

} // namespace

void train(const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    report(growOrImport(nullptr, arguments, console), arguments, console);
}

void fit(const Arguments& arguments, Console& console) {
    const FitOptions& options = arguments.settings.fitting;
    requireApplicable(arguments.settings.fitting, {&options.method, 1});
    checkOutput(arguments, console);
    Source source =
        isRunFile(arguments.data) ? savedForest(arguments, console) : growOrImport(&options, arguments, console);
    for (const Message& advice :
         {onLossWeights(options), onSharedCoordinates(*source.run.forest, options, console.control())})
        if (!advice.empty()) {
            source.notes.push_back(advice.withFlags());
            console.note({source.notes.back()});
        }
    source.run =
        fitRun(source.run, options, arguments.settings.threads, console.control(), {.abandon = console.control().stop});
    report(std::move(source), arguments, console);
}

} // namespace indt::cli
