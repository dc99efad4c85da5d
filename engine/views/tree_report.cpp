#include "views/tree_report.h"

#include "base/text.h"
#include "run/settings.h"
#include "views/segment_table.h"
#include "views/small_tree_pair.h"
#include "workflow/evaluation.h"
#include "workflow/induction_report.h"

#include <filesystem>

namespace indt {
namespace {

std::string fileNameOf(const Dataset& data) {
    return std::filesystem::path(data.source).filename();
}

std::string sentenceOnData(const TrainedForest& forest) {
    const Dataset& data = *forest.data;
    const std::string weights = data.weights ? ", weighted by " + inQuotes(data.fileColumns[data.weightPosition]) : "";
    return "The data is " + inQuotes(fileNameOf(data)) + ": " + counted(data.rows(), "row") + " and " +
           counted(data.inputs.size(), "input column") + weights + ". " + sentenceOn(forest.split) +
           (forest.split.heldOut.empty() ? "" : " The search never saw them.");
}

std::string sentenceOnAim(const TrainedForest& forest, const InductionOptions& options) {
    std::string aim = forest.schema.task == Task::Regression ? "the least squared error"
                      : options.loss == LossChoice::Errors   ? "the fewest wrong answers"
                                                             : "good probabilities and right answers";
    std::vector<std::string> costs;
    for (const auto& [name, cost] : options.costs)
        costs.push_back("a missed " + inQuotes(name) + " costs " + roundedText(cost));
    if (!costs.empty())
        aim +=
            ", where " + joined(costs, " and ") + (costs.size() < forest.costs.size() ? " and any other miss 1" : "");
    if (forest.origin == Origin::Induced && forest.options.balanceClasses && forest.schema.task == Task::Classification)
        aim += ", with every class weighed alike";
    return "A search looked for the tree with " + aim + ".";
}

std::vector<std::string> makingOf(const TrainedForest& forest) {
    std::vector<std::string> making{sentenceOnData(forest)};
    if (forest.origin == Origin::Summary) {
        const double fidelity = forest.search ? forest.search->fidelity.value_or(missingValue) : missingValue;
        making.push_back(
            "The tree follows a larger model's answers" +
            (std::isnan(fidelity) ? "" : ", with a held-out fidelity of " + scoreText(forest.schema.task, fidelity)) +
            ". The rates and scores here are measured against the true target, and CART learned from that.");
    }
    if (forest.schema.rotation)
        making.emplace_back(
            "PC1, PC2 and so on are principal components of the numeric columns. The rules define them.");
    if (!forest.search)
        return making;
    const SearchRecord& search = *forest.search;
    const std::string leaves = counted(search.leaves, "leaf", "leaves");
    const std::string depth = search.options.maxDepth ? " and " + counted(*search.options.maxDepth, "level") : "";
    const bool choseSize = search.options.choosesSize() && !search.stopped;
    making.push_back(sentenceOnAim(forest, search.options) +
                     (choseSize ? " Cross-validation within the training rows chose " + leaves
                                : " It could have " + leaves + depth) +
                     ", each of at least " + counted(search.minLeaf, "training row") +
                     ". CART had the same limits, weights and costs, and tested one column or category at a time.");
    if (search.taughtRows > 0)
        making.push_back("Against overfitting, the search also saw " + counted(search.taughtRows, "made-up row") +
                         " that a model had labelled. The answers and rates come from real rows alone.");
    if (!search.options.forbidden.empty())
        making.push_back("It could not test " + joined(search.options.forbidden, ", ") + ".");
    std::vector<std::string> pins;
    for (const auto& [node, test] : search.options.pins)
        pins.push_back(std::to_string(node) + ":" + test);
    if (!pins.empty())
        making.push_back("It had to keep these pins, by node, which CART did not: " + joined(pins, "; ") + ".");
    if (search.standing.edited)
        making.emplace_back(
            "The tree was then changed by hand, and CART grown again to as many leaves. If the held-out "
            "scores guided those changes, expect a little less on new rows.");
    if (search.stopped)
        making.emplace_back("The search was stopped before its end.");
    return making;
}

Report scoresOf(const Induction& found, const TrainedForest& forest) {
    Report scores = reportOf(found);
    TextTable& table = scores.table;
    const std::size_t figures = table.front().size() - 1; // the segments name the columns
    for (std::vector<std::string>& row : table)
        row.resize(figures);
    for (std::string& title : table.front()) {
        if (title == "training" || title == "held-out")
            title.append(" ").append(scoreName(forest.schema.task));
        title = capitalised(title);
    }
    table.front().front() = "Model";
    return scores;
}

/// Empty where no one command repeats the work.
std::string commandOf(const TrainedForest& forest, const Run& run) {
    if (!forest.search || forest.search->standing.edited || forest.origin != Origin::Induced ||
        forest.schema.rotation || !forest.importedFrom.empty())
        return {};
    Settings settings = settingsOf(run);
    settings.forest = smallTreeOptions(settings.forest);
    settings.fitting = {};
    return commandLine("induce", fileNameOf(*forest.data), settings);
}

} // namespace

TreeReport treeReportOf(const Run& given, const ExportOptions& options, int threads, const JobControl& control) {
    if (!isSmallTree(given.forest->origin))
        throw Error("A report is of one small tree, and this run is a forest. Find a tree with indt induce or indt "
                    "summarize, or with Find a readable tree in the window.");
    const Run run = withProbabilities(given, control);
    const ExportSelection selection(run, options);
    TrainedForest forest = *run.forest;
    forest.trees = {selection.trees.front()};
    InductionRequest request{.seed = forest.options.seed, .threads = threads, .treeIsKnown = true};
    if (forest.search) {
        request.options = forest.search->options;
        forest.search->alternatives.clear();
    }
    Induction found = withCartFor(induceTree(forest, request, control), 0, threads, control);
    if (forest.origin == Origin::Summary) // a new forest would pass for the one that the tree follows
        found.forest = {};

    const SegmentTable segments = segmentTableOf(forest);
    TreeReport report{.title = "A tree for " + forest.schema.target,
                      .summary = counted(forest.trees.front().leaves(), "segment") + ", learned from " +
                                 counted(forest.split.training.size(), "row") + " of " + fileNameOf(*forest.data),
                      .picture = std::make_shared<const TreePair>(pairOf(found, contenderOf(found, 0), control)),
                      .segmentsCaption = segments.caption,
                      .segments = segments.cells,
                      .scores = scoresOf(found, forest),
                      .making = makingOf(forest),
                      .command = commandOf(forest, run)};
    std::ranges::copy(caveatsOf(run, evaluate(forest, nullptr, control)), std::back_inserter(report.making));
    if (const auto warning = selection.warning())
        report.making.push_back(*warning);
    return report;
}

} // namespace indt
