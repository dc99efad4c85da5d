#include "workflow/evaluation.h"

#include "base/text.h"
#include "tree/wording.h"
#include "workflow/constant_answer.h"
#include "workflow/meta_credit.h"

#include <algorithm>

namespace indt {
namespace {

void addOnHeldOutRows(std::vector<std::string>& caveats, const TrainedForest& forest) {
    const Rows& heldOut = forest.split.heldOut;
    if (heldOut.empty()) {
        caveats.emplace_back("No rows are held out, so there are no scores.");
        return;
    }
    if (const std::string warning = warningOnRepeats(forest.split.repeats, heldOut.size(), "held-out row");
        !warning.empty())
        caveats.push_back(warning);
    if (forest.schema.task != Task::Classification)
        return;
    const std::vector<double>& target = *forest.data->target;
    const auto nameOfClass = [&](Row row) { return inQuotes(describePrediction(forest.schema, target[row])); };
    if (std::ranges::all_of(heldOut, [&](Row row) { return target[row] == target[heldOut.front()]; }))
        caveats.push_back("The held-out rows have only one class, " + nameOfClass(heldOut.front()) +
                          ", so a high accuracy means little.");
    std::vector<bool> trained(forest.schema.classes.size(), forest.origin == Origin::Imported);
    for (const Row row : forest.split.training)
        trained[static_cast<std::size_t>(target[row])] = true;
    const auto isUntrained = [&](Row row) { return !trained[static_cast<std::size_t>(target[row])]; };
    if (const auto first = std::ranges::find_if(heldOut, isUntrained); first != heldOut.end())
        caveats.push_back("The class " + nameOfClass(*first) +
                          " is only among the held-out rows, so it is never the answer.");
}

std::string onUnreachedTrees(const ImplicitForest& model) {
    std::size_t unreached = 0;
    for (std::size_t tree = 0; tree < model.size(); ++tree)
        unreached += model.pagesOf(tree) == 0 ? 1 : 0;
    return unreached == 0 ? "" : " " + counted(unreached, "tree has", "trees have") + " no networks yet.";
}

} // namespace

Exactness exactnessOf(const Forest& original, const Forest& reconstruction) {
    Exactness exact;
    for (std::size_t tree = 0; tree < original.size(); ++tree)
        exact.add(countExactNodes(original[tree], reconstruction[tree]), original[tree]);
    return exact;
}

Evaluation evaluate(const TrainedForest& forest, const Forest* reconstruction, const JobControl& control) {
    const LabelledRows heldOut = forest.labelled(forest.split.heldOut);
    Evaluation evaluation{score(forest.trees, heldOut, control)};
    evaluation.constant = constantScores(forest, heldOut);
    if (reconstruction != nullptr) {
        evaluation.reconstructed = score(*reconstruction, heldOut, control);
        evaluation.agreement =
            agreement(forest.schema, evaluation.original.predictions, evaluation.reconstructed->predictions);
        evaluation.exact = exactnessOf(forest.trees, *reconstruction);
    }
    return evaluation;
}

Evaluation evaluate(const Run& run, const JobControl& control) {
    return evaluate(*run.forest, run.fit ? &run.reconstruction->trees : nullptr, control);
}

Figures figuresOf(const Run& run, const Evaluation& evaluation, const JobControl& control) {
    const TrainedForest& forest = *run.forest;
    const Fit& fit = run.requireFit();
    const Forest& decoded = run.reconstruction->trees;
    const Rows rows = allRows(forest.data->rows());
    std::size_t rerouted = 0;
    for (std::size_t tree = 0; tree < decoded.size(); ++tree)
        rerouted += countReroutedRows(forest.trees[tree], decoded[tree], forest.labelled(rows), control);
    const auto ifTimed = [](double seconds) { return seconds > 0 ? seconds : missingValue; }; // a file has no times

    Figures figures;
    using enum Figure;
    figures[ExactTrees] = static_cast<double>(evaluation.exact.trees);
    figures[ExactNodes] = static_cast<double>(evaluation.exact.nodes);
    figures[ExactShare] = figures[ExactNodes] / static_cast<double>(nodeCount(forest.trees));
    figures[Epochs] = fit.epochs;
    figures[Loss] = fit.loss;
    figures[ThresholdError] = figures[ExactShare] == 1 ? 0 : thresholdError(forest.trees, decoded, forest.schema);
    figures[Rerouted] = static_cast<double>(rerouted) / static_cast<double>(rows.size() * decoded.size());
    figures[Agreement] = evaluation.agreement;
    figures[Spikes] = meanSpikes(fit.history);
    figures[Parameters] = static_cast<double>(fit.model->parameters());
    figures[Seconds] = ifTimed(fit.seconds);
    figures[ForestScore] = evaluation.reconstructed->forest;
    figures[TreeScore] = evaluation.reconstructed->meanTree;
    figures[OriginalForestScore] = evaluation.original.forest;
    figures[OriginalTreeScore] = evaluation.original.meanTree;
    figures[ForestSeconds] = ifTimed(forest.seconds);
    figures[ConstantScore] = evaluation.constant.forest;
    figures[Auc] = evaluation.reconstructed->auc;
    figures[LogLoss] = evaluation.reconstructed->logLoss;
    if (const auto credit = metaCreditOf(run, evaluation.exact)) {
        const auto nodes = static_cast<double>(credit->nodes);
        figures[StepsShare] = static_cast<double>(credit->bySteps) / nodes;
        figures[SolveShare] = credit->bySolve ? static_cast<double>(*credit->bySolve) / nodes : missingValue;
        figures[TrainedOn] = static_cast<double>(credit->pagesTrainedOn) / static_cast<double>(credit->pages);
    }
    return figures;
}

Experiment experimentOf(const Run& run, const Evaluation& evaluation, const JobControl& control) {
    return experimentOf(run.forest, run.requireFit(), figuresOf(run, evaluation, control));
}

std::string describe(const Exactness& exactness, const Forest& forest) {
    return countText(exactness.trees) + " of " + counted(forest.size(), "tree") + " and " + countText(exactness.nodes) +
           " of " + counted(nodeCount(forest), "node");
}

std::string scoreName(Task task) {
    return task == Task::Regression ? "R²" : "accuracy";
}

std::string scoreText(Task task, double score) {
    if (std::isnan(score))
        return "–";
    return task == Task::Regression ? fixedText(std::abs(score) < 0.0005 ? 0 : score, 3) : percentText(score);
}

std::string decimalScoreText(double score) {
    if (std::isnan(score))
        return "–";
    return score > 0 && score < 0.1 ? roundedText(score, 3) : fixedText(score, 3);
}

std::string scoreWarningOf(const TrainedForest& forest, std::string_view rows) {
    if (forest.importedFrom.empty() || forest.origin == Origin::Induced)
        return {};
    const std::string doubt = " may have trained on " + std::string(rows) + ", so its scores may be too high.";
    return (forest.origin == Origin::Imported ? "The forest was imported and"
                                              : "This comes from an imported forest that") +
           doubt;
}

std::string sentenceOn(const RowSplit& split) {
    if (split.heldOut.empty())
        return {};
    return counted(split.heldOut.size(), "row was", "rows were") + " held out " + describe(split.method) + ".";
}

std::string warningOnRepeats(std::size_t repeats, std::size_t rows, std::string_view noun) {
    if (repeats == 0)
        return {};
    return countText(repeats) + " of " + counted(rows, noun) + (repeats == 1 ? " repeats" : " repeat") +
           " a training row, so the scores may be too high for new rows.";
}

std::string warningOnMissingCells(std::size_t rowsInDoubt) {
    return "skl2onnx does not write which side missing values take, so the " + counted(rowsInDoubt, "row") +
           " with missing cells may get other answers than from scikit-learn. Save the model with sklearn_to_indt.py "
           "instead.";
}

std::vector<std::string> caveatsOf(const Run& run) {
    std::vector<std::string> caveats;
    if (const std::string warning = scoreWarningOf(*run.forest); !warning.empty())
        caveats.push_back(warning);
    if (run.forest->origin == Origin::Imported) {
        caveats.emplace_back("An imported forest's grids are its own thresholds and leaf values, not the data's.");
        caveats.insert(caveats.end(), run.forest->importRemarks.notes.begin(), run.forest->importRemarks.notes.end());
        if (run.forest->rowsInDoubt > 0)
            caveats.push_back(warningOnMissingCells(run.forest->rowsInDoubt));
    }
    const auto hasSets = [](const Feature& feature) { return !feature.sets.empty(); };
    if (run.fit && isSmallTree(run.forest->origin) && std::ranges::any_of(run.forest->schema.features, hasSets))
        caveats.emplace_back(
            "The schema lists this tree's own sets of categories, and the networks choose among them.");
    if (const auto& search = run.forest->search;
        run.fit && search && (search->standing.edited || !search->options.pins.empty()))
        caveats.emplace_back(
            "Any threshold that was chosen by hand, and that the data's grid cannot reach, was added to it.");
    addOnHeldOutRows(caveats, *run.forest);
    if (run.fit && run.fit->stopReason == StopReason::Stopped)
        caveats.push_back("The fit was stopped before its end." + onUnreachedTrees(*run.fit->model));
    if (run.fit && run.reconstruction->overBudget > 0)
        caveats.push_back("Decoding hit its budget of nodes in " + counted(run.reconstruction->overBudget, "tree") +
                          ", and cut the rest to leaves.");
    return caveats;
}

std::vector<std::string> caveatsOf(const Run& run, const Evaluation& evaluation) {
    std::vector<std::string> caveats = caveatsOf(run);
    if (const std::string warning = warningOnConstant(*run.forest, evaluation.original, evaluation.constant);
        !warning.empty())
        caveats.insert(caveats.begin(), warning);
    return caveats;
}

} // namespace indt
