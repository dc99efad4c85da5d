#include "views/tree_report.h"

#include "base/text.h"
#include "formats/threshold_digits.h"
#include "run/class_choices.h"
#include "run/settings.h"
#include "tree/segments.h"
#include "tree/wording.h"
#include "views/small_tree_pair.h"
#include "workflow/evaluation.h"
#include "workflow/induction_report.h"
#include "workflow/segment_rates.h"

#include <filesystem>

namespace indt {
namespace {

std::string fileNameOf(const Dataset& data) {
    return std::filesystem::path(data.source).filename();
}

std::string rateText(const Schema& schema, double rate) {
    if (std::isnan(rate))
        return "–";
    return schema.task == Task::Regression ? describePrediction(schema, rate, 4) : percentText(rate);
}

TextTable segmentTable(const TrainedForest& forest) {
    constexpr std::size_t mostCategories = 12;
    const Schema& schema = forest.schema;
    const Tree& tree = forest.trees.front();
    const std::string figure = schema.task == Task::Regression ? "mean" : "rate";
    ThresholdDigits digits(forest.features);
    const SegmentStyle style{[&](const Test& test) { return digits.of(test); }, mostCategories};
    TextTable table{{"#", "Segment", "Answer", "Training rows", "Training " + figure, "Held-out rows",
                     "Held-out " + figure, "95% interval"}};
    for (const SegmentRate& segment : segmentRatesOf(forest, tree)) {
        const Estimate& rate = segment.heldOutRate;
        const std::string conditions = describeSegment(schema, tree, segment.leaf->index, style);
        table.push_back({std::to_string(table.size()), conditions.empty() ? "all rows" : conditions,
                         describePrediction(schema, segment.leaf->value, 4), countText(segment.trainingRows),
                         rateText(schema, segment.trainingRate), countText(segment.heldOutRows),
                         rateText(schema, rate.value),
                         std::isnan(rate.value) ? "too few rows"
                                                : rateText(schema, rate.low) + " to " + rateText(schema, rate.high)});
    }
    return table;
}

std::string captionOfSegments(const TrainedForest& forest) {
    if (forest.schema.task == Task::Regression)
        return "The highest answer comes first. Every row is in one segment.";
    const auto positive = positiveClassOf(forest);
    const std::string rate = positive ? "A rate is the share of rows whose " + inQuotes(forest.schema.target) + " is " +
                                            inQuotes(forest.schema.classes[*positive]) +
                                            ", and the highest risk comes first."
                                      : "A rate is the share of rows for which the answer is right.";
    return rate + " Every row is in one segment. " + sentenceOnAnswers(forest);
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
    if (!forest.search || forest.origin != Origin::Induced || forest.schema.rotation || !forest.importedFrom.empty())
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
                    "summarize, or on the Small tree tab.");
    const Run run = withProbabilities(given, control);
    const ExportSelection selection(run, options);
    TrainedForest forest = *run.forest;
    forest.trees = {selection.trees.front()};
    InductionRequest request{.seed = forest.options.seed, .threads = threads, .treeIsKnown = true};
    if (forest.search)
        request.options = forest.search->options;
    Induction found = induceTree(forest, request, control);
    if (forest.origin == Origin::Summary) // a new forest would pass for the one that the tree follows
        found.forest = {};

    TreeReport report{.title = "A tree for " + forest.schema.target,
                      .summary = counted(forest.trees.front().leaves(), "segment") + ", learned from " +
                                 counted(forest.split.training.size(), "row") + " of " + fileNameOf(*forest.data),
                      .picture = std::make_shared<const TreePair>(pairOf(found, contenderOf(found, 0), control)),
                      .segmentsCaption = captionOfSegments(forest),
                      .segments = segmentTable(forest),
                      .scores = scoresOf(found, forest),
                      .making = makingOf(forest),
                      .command = commandOf(forest, run)};
    std::ranges::copy(caveatsOf(run, evaluate(forest, nullptr, control)), std::back_inserter(report.making));
    if (const auto warning = selection.warning())
        report.making.push_back(*warning);
    return report;
}

} // namespace indt
