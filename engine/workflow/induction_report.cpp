#include "workflow/induction_report.h"

#include "base/text.h"
#include "tree/prediction.h"
#include "workflow/constant_answer.h"
#include "workflow/evaluation.h"

namespace indt {
namespace {

/// What the search aimed at.
std::string measureName(const Induction& found) {
    if (found.goal == Goal::Forest)
        return "fidelity";
    return found.isBalanced() ? "balanced accuracy" : scoreName(found.basis->schema.task);
}

double measureOf(const Induction& found, const SmallTree& small) {
    if (found.goal == Goal::Forest)
        return small.fidelity;
    return found.isBalanced() ? small.balancedAccuracy : small.score;
}

/// Accuracy in points, and R² as it is.
std::string leadText(Task task, double lead) {
    const std::string size =
        task == Task::Regression ? fixedText(std::abs(lead), 3) : fixedText(100 * std::abs(lead), 1);
    return (lead < 0 ? "−" : lead > 0 ? "+" : "") + size;
}

} // namespace

PairedDifference leadOf(const Induction& found, const SmallTree& first, const SmallTree& second) {
    const TrainedForest& basis = *found.basis;
    LabelledRows heldOut = basis.labelled(basis.split.heldOut);
    if (found.forestAnswers)
        heldOut.target = *found.forestAnswers;
    const auto answersOf = [&](const SmallTree& small) {
        return predict({{&small.tree, 1}, basis.schema}, basis.features, heldOut.rows);
    };
    return pairedDifference(answersOf(first), answersOf(second), heldOut, found.isBalanced(), basis.split.blocks.get());
}

std::string verdictOn(const Induction& found, const Contender& first, const Contender& second) {
    const PairedDifference lead = leadOf(found, first.small, second.small);
    const std::size_t rows = found.basis->split.heldOut.size();
    if (std::isnan(lead.difference))
        return rows == 0 ? "No rows are held out, so there is no verdict."
                         : "There is no clear difference: the held-out rows are too few, or too alike, to tell.";
    const Task task = found.basis->schema.task;
    const std::string measure = measureName(found) + (found.goal == Goal::Forest ? " to the forest" : "");
    const std::string figures = leadText(task, lead.difference) + (task == Task::Regression ? " in " : " points of ") +
                                measure + " on " + counted(rows, "held-out row") + " (95% interval " +
                                leadText(task, lead.low) + " to " + leadText(task, lead.high) + ").";
    const std::string one = first.article + first.name;
    const std::string other = second.article + second.name;
    if (!lead.isClear())
        return "There is no clear difference between " + one + " and " + other + ": " + figures;
    return capitalised(one) + (lead.low > 0 ? " beats " : " loses to ") + other + ": " + figures;
}

Contender contenderOf(const Induction& found, std::optional<std::size_t> tree) {
    if (!tree)
        return {"CART", found.cart};
    if (*tree > 0)
        return {"alternative " + std::to_string(*tree), found.trees[*tree]};
    return {found.goal == Goal::Forest ? "summary" : "small tree", found.trees.front(), "the "};
}

TreePair pairOf(const Induction& found, const Contender& contender, const JobControl& control) {
    const SmallTree& small = contender.small;
    const Task task = found.basis->schema.task;
    TreePair pair{{found.basis}, PairKind::Alone, {small.tree, small.tree}, {capitalised(contender.name)}};
    const double heldOut = measureOf(found, small);
    pair.subtitle = counted(small.tree.leaves(), "leaf", "leaves") +
                    (std::isnan(heldOut) ? ", training " + scoreName(task) + " " + scoreText(task, small.trainScore)
                                         : ", held-out " + measureName(found) + " " + scoreText(task, heldOut));
    return measured(std::move(pair), RowScope::Training, control);
}

std::vector<std::string> columnsOf(const Schema& schema, const Tree& tree) {
    std::vector<std::string> names;
    for (const Node& node : tree.nodes())
        if (!node.isLeaf() && std::ranges::find(names, schema.features[node.test.feature()].name) == names.end())
            names.push_back(schema.features[node.test.feature()].name);
    return names;
}

Report reportOf(const Induction& found) {
    const Schema& schema = found.basis->schema;
    const bool summary = found.goal == Goal::Forest;
    TextTable table{{scoreName(schema.task), "leaves", "depth", "training", "held-out"}};
    if (summary || found.isBalanced())
        table.front().emplace_back(summary ? "fidelity" : "balanced");
    table.front().emplace_back("columns");
    const auto add = [&](const Contender& contender) {
        const SmallTree& small = contender.small;
        table.push_back({contender.name, countText(small.tree.leaves()), std::to_string(small.tree.depth()),
                         scoreText(schema.task, small.trainScore), scoreText(schema.task, small.score)});
        if (summary || found.isBalanced())
            table.back().push_back(scoreText(schema.task, measureOf(found, small)));
        table.back().push_back(shortened(joined(columnsOf(schema, small.tree), ", "), 60));
    };
    for (std::size_t tree = 0; tree < found.trees.size(); ++tree)
        add(contenderOf(found, tree));
    add(contenderOf(found, std::nullopt));
    if (!std::isnan(found.forestScore))
        table.push_back({"forest of " + countText(found.forestTrees), "", "", "",
                         scoreText(schema.task, found.forestScore),
                         found.isBalanced() ? scoreText(schema.task, found.forestBalancedAccuracy) : ""});
    if (!std::isnan(found.constant.forest))
        table.push_back({"constant answer", "", "", "", scoreText(schema.task, found.constant.forest),
                         found.isBalanced() ? scoreText(schema.task, found.constant.balancedAccuracy) : ""});
    return {table, verdictOn(found, contenderOf(found, 0), contenderOf(found, std::nullopt))};
}

std::string sentenceOnHeldOutRows(const Induction& found) {
    const Task task = found.basis->schema.task;
    const std::string split = sentenceOn(found.basis->split);
    return std::isnan(found.constant.forest) ? split
                                             : split + " A constant answer's " + scoreName(task) + " on them is " +
                                                   scoreText(task, found.constant.forest) + ".";
}

std::vector<std::string> caveatsOf(const Induction& found) {
    const SmallTree& best = found.trees.front();
    const Evaluation evaluation{.original = {.forest = best.score, .balancedAccuracy = best.balancedAccuracy},
                                .constant = found.constant};
    std::vector<std::string> caveats = caveatsOf(found.runOf(best), evaluation);
    if (const std::string warning = scoreWarningOf(*found.basis); !warning.empty() && found.goal == Goal::Target)
        caveats.push_back(warning); // for the forest beside the tree
    const bool aimedAtTrainScore = found.goal == Goal::Target && !found.isBalanced();
    if (found.finished && aimedAtTrainScore && found.taughtRows > 0 &&
        found.trees.front().trainScore < found.cart.trainScore)
        caveats.push_back("CART fits the training rows more closely, since the search also learnt from " +
                          counted(found.taughtRows, "taught row") + ", which keep it from fitting noise.");
    if (found.stopped)
        caveats.emplace_back("The search was stopped before its end. This is the best tree that it had.");
    return caveats;
}

} // namespace indt
