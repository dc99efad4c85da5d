#include "views/judgement.h"

#include "base/text.h"
#include "run/class_choices.h"
#include "tree/prediction.h"
#include "tree/wording.h"
#include "workflow/evaluation.h"

#include <map>

namespace indt {
namespace {

/// A held-out row. Its outcome is its value, or 1 if it has the class.
struct Answered {
    double answer = 0;
    double outcome = 0;
    double weight = 1;
    Row block = 0; ///< rows that share one are one observation
};

/// `answers` holds a value for each row, or its probabilities. They come out by rising answer.
std::vector<Answered> rankedRows(const TrainedForest& forest, std::span<const double> answers,
                                 std::optional<std::size_t> label) {
    const LabelledRows heldOut = forest.labelled(forest.split.heldOut);
    const std::size_t width = answers.size() / heldOut.rows.size();
    std::vector<Answered> ranked;
    for (const Row row : heldOut.rows)
        ranked.push_back({.answer = answers[ranked.size() * width + label.value_or(0)],
                          .outcome = label ? static_cast<double>(heldOut.labelOf(row) == *label) : heldOut.target[row],
                          .weight = heldOut.weightOf(row),
                          .block = forest.split.blocks ? (*forest.split.blocks)[row] : row});
    std::ranges::stable_sort(ranked, {}, &Answered::answer);
    return ranked;
}

std::vector<CutOff> cutOffsOf(std::span<const Answered> ranked) {
    std::vector<CutOff> cutOffs;
    CutOff sums;
    for (auto row = ranked.rbegin(); row != ranked.rend(); ++row) {
        sums.probability = row->answer;
        (row->outcome > 0 ? sums.hits : sums.falseAlarms) += row->weight;
        if (row + 1 == ranked.rend() || row[1].answer != row->answer)
            cutOffs.push_back(sums);
    }
    return sums.hits > 0 && sums.falseAlarms > 0 ? cutOffs : std::vector<CutOff>();
}

Band bandOf(std::span<const Answered> rows, Task task) {
    std::map<Row, Observation> blocks;
    Observation answers;
    double outcomes = 0;
    for (const Answered& row : rows) {
        blocks[row.block].weight += row.weight;
        blocks[row.block].sum += row.weight * row.outcome;
        answers.weight += row.weight;
        answers.sum += row.weight * row.answer;
        outcomes += row.weight * row.outcome;
    }
    std::vector<Observation> observations;
    for (const auto& [block, observation] : blocks)
        observations.push_back(observation);
    return {.least = rows.front().answer,
            .most = rows.back().answer,
            .answered = answers.sum / answers.weight,
            .rows = rows.size(),
            .observed = task == Task::Regression ? meanOf(observations)
                                                 : rateOf(outcomes / answers.weight, effectiveCount(observations))};
}

/// Rows with one answer stay together. If there are few answers, as a small tree has, each gets a band.
std::vector<Band> bandsOf(std::span<const Answered> ranked, Task task) {
    constexpr std::size_t parts = 10;
    constexpr std::size_t fewAnswers = 20;
    std::vector<std::size_t> ends;
    for (std::size_t end = 1; end <= ranked.size(); ++end)
        if (end == ranked.size() || ranked[end].answer != ranked[end - 1].answer)
            ends.push_back(end);
    std::vector<Band> bands;
    std::size_t start = 0;
    for (const std::size_t end : ends)
        if (ends.size() <= fewAnswers || end * parts / ranked.size() > start * parts / ranked.size()) {
            bands.push_back(bandOf(ranked.subspan(start, end - start), task));
            start = end;
        }
    return bands;
}

} // namespace

CutOff Judgement::cutOffAt(std::optional<double> threshold) const {
    if (threshold) {
        const auto end =
            std::ranges::partition_point(cutOffs, [&](const CutOff& own) { return own.probability > *threshold; });
        return end == cutOffs.begin() ? CutOff() : end[-1];
    }
    const std::size_t classes = forest->schema.classes.size();
    CutOff own;
    for (std::size_t truth = 0; truth < classes; ++truth)
        (truth == label ? own.hits : own.falseAlarms) += sheet.scores.confusion[truth * classes + label.value_or(0)];
    return own;
}

std::vector<double> Judgement::confusionOf(const CutOff& cutOff) const {
    const CutOff& all = cutOffs.back();
    std::vector<double> cells{std::max(all.falseAlarms - cutOff.falseAlarms, 0.0), cutOff.falseAlarms,
                              std::max(all.hits - cutOff.hits, 0.0), cutOff.hits};
    if (forest->schema.classes.size() == 2 && label == 0U)
        std::ranges::reverse(cells);
    return cells;
}

TextTable Judgement::figuresOf(const CutOff& cutOff) const {
    const bool flagsAny = cutOff.flagged() > 0;
    TextTable table{{"flagging " + shortened(describeClass(forest->schema, label.value_or(0)), 30), ""},
                    {"rows flagged", percentText(flaggedShareOf(cutOff))},
                    {"precision", flagsAny ? percentText(cutOff.precision()) : "–"},
                    {"recall", percentText(recallOf(cutOff))},
                    {"lift", flagsAny ? fixedText(liftOf(cutOff), 2) : "–"}};
    if (const std::vector<double>& costs = forest->costs; costs.size() == 2) {
        const std::vector<double> cells = confusionOf(cutOff);
        table.push_back(
            {"cost per row", decimalScoreText((cells[1] * costs[0] + cells[2] * costs[1]) / cutOffs.back().flagged())});
    }
    return table;
}

Judgement judge(const Run& run, std::optional<std::size_t> label, int threads, const JobControl& control) {
    Judgement found{.forest = withProbabilities({run.forest}, control).forest};
    const TrainedForest& forest = *found.forest;
    const Task task = forest.schema.task;
    const LabelledRows heldOut = forest.labelled(forest.split.heldOut);
    if (isSmallTree(forest.origin))
        found.segments = segmentTableOf(forest);
    if (heldOut.rows.empty()) {
        found.caveats = caveatsOf({found.forest});
        return found;
    }
    std::vector<double> probabilities = roomForProbabilities(heldOut);
    std::vector<double> predictions = predictInParallel({forest.trees, forest.schema}, forest.features, heldOut.rows,
                                                        threads, control, probabilities);
    found.sheet = sheetOf(forest, heldOut, std::move(predictions), probabilities);
    found.caveats = caveatsOf({found.forest}, {.original = found.sheet.scores, .constant = found.sheet.constant});
    if (task == Task::Classification)
        found.label = label.value_or(positiveClassOf(forest).value_or(0));
    if (found.label && probabilities.empty()) {
        found.caveats.emplace_back("There are too many held-out rows and classes to rank them by their probabilities.");
        return found;
    }
    const std::vector<Answered> ranked =
        rankedRows(forest, found.label ? probabilities : found.sheet.scores.predictions, found.label);
    if (found.label)
        found.cutOffs = cutOffsOf(ranked);
    found.bands = bandsOf(ranked, task);
    if (!isSmallTree(forest.origin))
        found.segments = segmentTableOf(forest.schema, found.bands, found.label);
    return found;
}

} // namespace indt
