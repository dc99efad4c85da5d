#include "workflow/induction_report.h"

#include "base/text.h"
#include "tree/prediction.h"
#include "workflow/constant_answer.h"
#include "workflow/evaluation.h"

namespace indt {
namespace {

/// Accuracy in points, and any other figure as it is.
std::string leadText(double lead, bool inPoints) {
    const double size = std::abs(lead);
    const std::string text = inPoints ? fixedText(100 * size, 1) : fixedText(size, 3);
    const bool isZero = text.find_first_not_of("0.") == std::string::npos;
    return (isZero ? "" : lead < 0 ? "−" : "+") + text;
}

/// "+1.2 points of accuracy", and " (95% interval −0.3 to +2.7)". A cost is given as it changes, so less is better.
std::pair<std::string, std::string> leadTexts(PairedDifference lead, Measure measure, Task task) {
    if (measure == Measure::Cost)
        lead = {-lead.difference, -lead.high, -lead.low};
    const bool inPoints = task == Task::Classification && measure != Measure::Cost && measure != Measure::Auc;
    return {leadText(lead.difference, inPoints) + (inPoints ? " points of " : " in ") + nameOf(measure, task) +
                (measure == Measure::Fidelity ? " to the forest" : ""),
            " (95% interval " + leadText(lead.low, inPoints) + " to " + leadText(lead.high, inPoints) + ")."};
}

/// A later sentence of a verdict, whose first has named both trees.
std::string furtherVerdict(const PairedDifference& lead, Measure measure, Task task) {
    const std::string subject = measure == Measure::Auc    ? " In ranking the rows "
                                : measure == Measure::Cost ? " Under the costs "
                                                           : " With the classes weighed alike ";
    if (std::isnan(lead.difference))
        return subject + "the held-out rows are too few to tell.";
    const auto [figure, interval] = leadTexts(lead, measure, task);
    const char* finding = !lead.isClear() ? "there is no clear difference"
                          : lead.low > 0  ? "it is better"
                                          : "it is worse";
    return subject + finding + ": " + figure + interval;
}

} // namespace

std::vector<Measure> measuresOf(const Induction& found) {
    const bool hasCosts = !found.basis->costs.empty();
    std::vector<Measure> measures;
    if (found.goal == Goal::Forest)
        measures.push_back(Measure::Fidelity);
    if (hasCosts)
        measures.push_back(Measure::Cost);
    if (found.isBalanced())
        measures.push_back(Measure::BalancedAccuracy);
    if (measures.empty())
        measures.push_back(Measure::Score);
    if (found.basis->schema.task == Task::Classification)
        measures.push_back(Measure::Auc);
    return measures;
}

std::string nameOf(Measure measure, Task task) {
    switch (measure) {
    case Measure::BalancedAccuracy: return "balanced accuracy";
    case Measure::Fidelity: return "fidelity";
    case Measure::Cost: return "cost per row";
    case Measure::Auc: return "AUC";
    case Measure::Score: break;
    }
    return scoreName(task);
}

double figureOf(Measure measure, const Scores& scores, double fidelity) {
    switch (measure) {
    case Measure::BalancedAccuracy: return scores.balancedAccuracy;
    case Measure::Fidelity: return fidelity;
    case Measure::Cost: return scores.cost;
    case Measure::Auc: return scores.auc;
    case Measure::Score: break;
    }
    return scores.forest;
}

std::string figureText(Measure measure, Task task, double figure) {
    return measure == Measure::Cost || measure == Measure::Auc ? decimalScoreText(figure) : scoreText(task, figure);
}

PairedDifference leadOf(const Induction& found, const SmallTree& first, const SmallTree& second, Measure measure) {
    const TrainedForest& basis = *found.basis;
    LabelledRows heldOut = basis.labelled(basis.split.heldOut);
    if (measure == Measure::Fidelity)
        heldOut.target = *found.forestAnswers;
    const auto answersOf = [&](const SmallTree& small) {
        std::vector<double> probabilities =
            measure == Measure::Auc ? roomForProbabilities(heldOut) : std::vector<double>();
        std::vector<double> answers = predict({{&small.tree, 1}, small.basis->schema}, small.basis->features,
                                              heldOut.rows, {}, {}, probabilities);
        return measure == Measure::Auc ? probabilities : answers;
    };
    if (measure == Measure::Auc)
        return aucDifference(answersOf(first), answersOf(second), heldOut, basis.split.blocks.get());
    const ClassWeighing weighing = measure == Measure::Cost               ? ClassWeighing::Costs
                                   : measure == Measure::BalancedAccuracy ? ClassWeighing::Balanced
                                                                          : ClassWeighing::Plain;
    return pairedDifference(answersOf(first), answersOf(second), heldOut, weighing, basis.split.blocks.get());
}

std::string verdictOn(const Induction& found, const Contender& first, const Contender& second) {
    const std::vector<Measure> measures = measuresOf(found);
    const PairedDifference lead = leadOf(found, first.small, second.small, measures.front());
    const std::size_t rows = found.basis->split.heldOut.size();
    if (std::isnan(lead.difference))
        return rows == 0 ? "No rows are held out, so there is no verdict."
                         : "There is no clear difference: the held-out rows are too few, or too alike, to tell.";
    const Task task = found.basis->schema.task;
    const auto [figure, interval] = leadTexts(lead, measures.front(), task);
    const std::string one = first.article + first.name;
    const std::string other = second.article + second.name;
    std::string verdict = lead.isClear() ? capitalised(one) + (lead.low > 0 ? " beats " : " loses to ") + other
                                         : "There is no clear difference between " + one + " and " + other;
    verdict += ": " + figure + " on " + counted(rows, "held-out row") + interval;
    for (const Measure measure : std::span(measures).subspan(1))
        verdict += furtherVerdict(leadOf(found, first.small, second.small, measure), measure, task);
    return verdict;
}

Contender contenderOf(const Induction& found, std::optional<std::size_t> tree) {
    if (!tree)
        return {"CART", found.cart};
    const SmallTree& small = found.trees[*tree];
    if (small.standing.edited)
        return {"edited tree", small, "the "};
    if (small.standing.rank > 0)
        return {"alternative " + std::to_string(small.standing.rank), small};
    return {found.goal == Goal::Forest ? "summary" : "small tree", small, "the "};
}

std::vector<std::string> columnsOf(const SmallTree& small) {
    const Schema& schema = small.basis->schema;
    std::vector<std::string> names;
    for (const Node& node : small.tree.nodes()) {
        if (node.isLeaf())
            continue;
        const auto feature = static_cast<std::size_t>(node.test.feature());
        const ColumnPair* pair = schema.pairAt(feature);
        for (const std::size_t column :
             {pair != nullptr ? pair->first : feature, pair != nullptr ? pair->second : feature})
            if (std::ranges::count(names, schema.features[column].name) == 0)
                names.push_back(schema.features[column].name);
    }
    return names;
}

Report reportOf(const Induction& found) {
    const Task task = found.basis->schema.task;
    std::vector<Measure> measures = measuresOf(found);
    std::erase(measures, Measure::Score);
    TextTable table{{scoreName(task), "leaves", "depth", "training", "held-out"}};
    for (const Measure measure : measures)
        table.front().push_back(measure == Measure::BalancedAccuracy ? "balanced"
                                : measure == Measure::Cost           ? "cost"
                                                                     : nameOf(measure, task));
    table.front().emplace_back("columns");
    const auto addFigures = [&](const Scores& scores, std::optional<double> fidelity) {
        table.back().push_back(scoreText(task, scores.forest));
        for (const Measure measure : measures)
            table.back().push_back(measure == Measure::Fidelity && !fidelity
                                       ? ""
                                       : figureText(measure, task, figureOf(measure, scores, fidelity.value_or(0))));
    };
    const auto addTree = [&](const Contender& contender) {
        const SmallTree& small = contender.small;
        table.push_back({contender.name, countText(small.tree.leaves()), std::to_string(small.tree.depth()),
                         scoreText(task, small.trainScore)});
        addFigures(small.heldOut, small.fidelity);
        table.back().push_back(shortened(joined(columnsOf(small), ", "), 60));
    };
    for (std::size_t tree = 0; tree < found.trees.size(); ++tree)
        addTree(contenderOf(found, tree));
    addTree(contenderOf(found, std::nullopt));
    for (const auto& [name, scores] :
         {std::pair{"forest of " + countText(found.forestTrees), &found.forest}, {"constant answer", &found.constant}})
        if (!std::isnan(scores->forest)) {
            table.push_back({name, "", "", ""});
            addFigures(*scores, std::nullopt);
        }
    return {table, verdictOn(found, contenderOf(found, 0), contenderOf(found, std::nullopt))};
}

std::string lossNameOf(const Induction& found) {
    if (found.basis->schema.task == Task::Regression)
        return "squared error, as a share of the variance";
    const std::string weighing = !found.basis->costs.empty() ? ", with the costs"
                                 : found.isBalanced()        ? ", balanced"
                                                             : "";
    return (found.options.loss == LossChoice::Errors ? "error rate" : "Brier score plus error rate") + weighing;
}

std::string sentencesOnChoices(const Induction& found) {
    const bool choseSize = found.options.choosesSize() && !found.stopped;
    const std::string size = choseSize ? "Cross-validation within the training rows chose " +
                                             counted(found.size.leaves, "leaf", "leaves") + ". "
                                       : "";
    return size + "A leaf needs " + counted(found.minLeaf, "training row") + ".";
}

std::string sentenceOnForest(const Induction& found) {
    const Measure measure = measuresOf(found).front();
    const Task task = found.basis->schema.task;
    const double figure = figureOf(measure, found.forest);
    if (std::isnan(figure))
        return {};
    return "A whole forest's held-out " + nameOf(measure, task) + " is " + figureText(measure, task, figure) + ".";
}

std::vector<std::string> caveatsOf(const Induction& found, std::size_t tree) {
    const SmallTree& best = found.trees[tree];
    const Evaluation evaluation{.original = best.heldOut, .constant = found.constant};
    std::vector<std::string> caveats = caveatsOf(found.runOf(best), evaluation);
    const bool answersAlike = std::ranges::all_of(best.tree.nodes(), [&](const Node& node) {
        return !node.isLeaf() || node.value == best.tree.nodes().back().value;
    });
    if (answersAlike && best.tree.leaves() > 1)
        caveats.emplace_back(
            "Every leaf gives the same answer, and only their probabilities differ. To flag the riskier "
            "ones, give the rare class a cost.");
    if (const std::string warning = scoreWarningOf(*found.basis); !warning.empty() && found.goal == Goal::Target)
        caveats.push_back(warning); // for the forest beside the tree
    const bool aimedAtTrainScore =
        measuresOf(found) == std::vector{Measure::Score} ||
        (measuresOf(found).front() == Measure::Score && found.options.loss == LossChoice::Errors);
    if (found.finished && best.standing == Standing() && aimedAtTrainScore && found.taughtRows > 0 &&
        best.trainScore < found.cart.trainScore)
        caveats.emplace_back(
            "CART fits the training rows more closely, since the search guards against fitting noise.");
    if (const std::size_t rows = found.basis->split.training.size(); rows < 2 * found.minLeaf)
        caveats.push_back("No split is possible: two leaves need " + counted(2 * found.minLeaf, "training row") +
                          ", and there are only " + countText(rows) + ".");
    if (found.stopped)
        caveats.emplace_back("The search was stopped before its end. This is the best tree that it had.");
    return caveats;
}

} // namespace indt
