#include "base/text.h"
#include "cli/reports.h"
#include "workflow/importing.h"
#include "workflow/training.h"

namespace indt::cli {
namespace {

std::string asJson(const Run& run, const Evaluation& evaluation, double readSeconds,
                   const std::vector<std::string>& notes) {
    const TrainedForest& forest = *run.forest;
    QJsonObject seconds{{"read", readSeconds}, {"forest", forest.seconds}};
    QJsonObject report;
    if (run.fit) {
        report = toJson(evaluation.exact);
        report["reconstructed"] = toJson(*evaluation.reconstructed);
        report["agreement"] = evaluation.agreement;
        report["before_solve"] = toJson(run.fit->beforeSolve);
        report["epochs"] = run.fit->epochs;
        report["loss"] = run.fit->loss;
        report["parameters"] = toJson(run.fit->model->parameters());
        report["width"] = toJson(run.fit->model->spec.width);
        report["pages"] = toJson(run.fit->model->pages());
        if (run.fit->model->meta)
            report["pages_trained_on"] = toJson(run.fit->pagesTrainedOn);
        seconds["fit"] = run.fit->seconds;
    }
    report["target"] = toJson(forest.schema.target);
    report["trees"] = toJson(forest.trees.size());
    report["nodes"] = toJson(nodeCount(forest.trees));
    report["depth"] = depthOf(forest.trees);
    report["original"] = toJson(evaluation.original);
    report["notes"] = toJson(notes);
    report["seconds"] = seconds;
    return jsonText(report);
}

std::string scoreTable(const TrainedForest& forest, const Evaluation& evaluation) {
    const Task task = forest.schema.task;
    TextTable rows{{scoreName(task) + " on " + counted(forest.split.heldOut.size(), "held-out row"), "forest",
                    "mean tree", task == Task::Classification ? "balanced" : ""}};
    const auto add = [&](const char* name, const Scores& scores) {
        rows.push_back({name, scoreText(task, scores.forest), scoreText(task, scores.meanTree),
                        task == Task::Classification ? scoreText(task, scores.balancedAccuracy) : ""});
    };
    add("original", evaluation.original);
    if (evaluation.reconstructed) {
        add("reconstructed", *evaluation.reconstructed);
        rows.push_back({"agreement", scoreText(Task::Classification, evaluation.agreement), ""});
    }
    return tabulate(rows);
}

std::string confusionTable(const Schema& schema, const Scores& scores) {
    constexpr std::size_t mostClasses = 12;
    const std::size_t classes = schema.classes.size();
    if (classes == 0 || classes > mostClasses)
        return {};
    TextTable rows(classes + 1);
    rows[0].emplace_back("true \\ predicted");
    for (std::size_t truth = 0; truth < classes; ++truth) {
        rows[0].push_back(shortened(schema.classes[truth], 20));
        rows[truth + 1].push_back(rows[0].back());
        for (std::size_t predicted = 0; predicted < classes; ++predicted)
            rows[truth + 1].push_back(countText(scores.confusion[truth * classes + predicted]));
    }
    return "\n" + tabulate(rows);
}

std::string asText(const Run& run, const Evaluation& evaluation) {
    const TrainedForest& forest = *run.forest;
    TextTable rows{
        {"target",
         shortened(forest.schema.target, 60) + ", " +
             (forest.schema.task == Task::Regression ? "regression"
                                                     : counted(forest.schema.classes.size(), "class", "classes"))},
        {"forest", counted(forest.trees.size(), "tree") + ", " + counted(nodeCount(forest.trees), "node") + ", depth " +
                       std::to_string(depthOf(forest.trees)) + ", in " + secondsText(forest.seconds)}};
    if (run.fit) {
        const Fit& fit = *run.fit;
        const std::size_t pages = fit.model->pages();
        const std::string onPages = pages > forest.trees.size() ? " on " + counted(pages, "page") : "";
        rows.push_back({"networks", counted(fit.model->parameters(), "number") + onPages + ", width " +
                                        std::to_string(fit.model->spec.width) + ", " + counted(fit.epochs, "epoch") +
                                        ", loss " + roundedText(fit.loss, 3) + ", in " + secondsText(fit.seconds)});
        rows.push_back({"exact", describe(evaluation.exact, forest.trees)});
        if (fit.options.recipe == Recipe::Exact)
            rows.push_back({"before the solve", describe(fit.beforeSolve, forest.trees)});
        if (fit.options.recipe == Recipe::Exact && fit.model->meta)
            rows.push_back({"trained on alone", describeTrainedOn(fit)});
    }
    if (forest.split.heldOut.empty())
        return tabulate(rows);
    return tabulate(rows) + "\n" + scoreTable(forest, evaluation) +
           (run.fit ? "" : confusionTable(forest.schema, evaluation.original));
}

void trainThen(bool fitNetworks, const Arguments& arguments, Console& console) {
    checkOutput(arguments, console);
    const Settings& settings = arguments.settings;
    const Stopwatch watch;
    auto [data, notes] = readData(arguments.data, arguments, console);
    const double readSeconds = watch.seconds();
    Run run;
    if (!arguments.importedForest.empty())
        run = importForest(*data, arguments.importedForest, settings.forest, console.control());
    else if (fitNetworks)
        run = trainForestToFit(data, settings.forest, settings.fitting, settings.threads, console.control());
    else
        run = trainForest(data, settings.forest, settings.threads, console.control());
    if (fitNetworks)
        run = fitRun(run, settings.fitting, settings.threads, console.control(), {.abandon = console.control().stop});
    const Evaluation evaluation = evaluate(run, console.control());
    saveIfAsked(run, arguments, console);
    const std::vector<std::string> caveats = caveatsOf(run);
    notes.insert(notes.begin(), caveats.begin(), caveats.end());
    console.print(arguments.json ? asJson(run, evaluation, readSeconds, notes) : asText(run, evaluation));
    console.note(caveats);
    if (const std::size_t inexact = run.forest->trees.size() - evaluation.exact.trees; run.fit && inexact > 0)
        console.note({counted(inexact, "tree is", "trees are") + " not exact. " +
                      (settings.fitting.recipe == Recipe::Paper
                           ? "The paper's recipe only approaches thresholds; --recipe exact meets them."
                           : "More --epochs or a greater --width may help.")});
}

} // namespace

void train(const Arguments& arguments, Console& console) {
    trainThen(false, arguments, console);
}

void fit(const Arguments& arguments, Console& console) {
    trainThen(true, arguments, console);
}

} // namespace indt::cli
