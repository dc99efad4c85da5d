#include "workflow/constant_answer.h"

#include "workflow/evaluation.h"

#include <algorithm>

namespace indt {

Scores constantScores(const TrainedForest& forest, const LabelledRows& scored) {
    RowCounts counts;
    for (const Row row : forest.split.training)
        counts.add(forest.schema, (*forest.data->target)[row]);
    const auto commonest = std::ranges::max_element(counts.byClass) - counts.byClass.begin();
    const double answer = forest.schema.task == Task::Regression ? counts.meanTarget() : static_cast<double>(commonest);
    Scores scores = scoreOf(std::vector<double>(scored.rows.size(), answer), scored);
    scores.predictions = {};
    return scores;
}

std::string warningOnConstant(const TrainedForest& forest, const Scores& model, const Scores& constant) {
    const Task task = forest.schema.task;
    const bool balanced = forest.options.balanceClasses && task == Task::Classification;
    const auto figure = balanced ? &Scores::balancedAccuracy : &Scores::forest;
    return warningOnConstant(isSmallTree(forest.origin) ? "The tree" : "The forest", model.*figure, constant.*figure,
                             (balanced ? "balanced " : "") + scoreName(task) + " is " +
                                 scoreText(task, constant.*figure));
}

std::string warningOnConstant(const std::string& subject, double score, double constant,
                              const std::string& constantText) {
    constexpr double rounding = 1e-9;
    if (!(score <= constant + rounding))
        return {};
    return subject + " does no better than a constant answer, whose " + constantText + ".";
}

} // namespace indt
