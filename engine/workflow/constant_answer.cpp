#include "workflow/constant_answer.h"

#include "compare/probability_scores.h"
#include "tree/ensemble.h"
#include "workflow/evaluation.h"

#include <algorithm>

namespace indt {

Scores constantScores(const TrainedForest& forest, const LabelledRows& scored) {
    const RowCounts counts = forest.trainingCounts();
    const double answer = forest.schema.task == Task::Regression
                              ? counts.meanTarget()
                              : static_cast<double>(cheapestClass(counts.byClass, forest.costs));
    Scores scores = scoreOf(std::vector<double>(scored.rows.size(), answer), scored);
    scores.predictions = {};
    if (forest.schema.task == Task::Regression || scored.rows.empty())
        return scores;
    const RowCounts own = countAll(scored);
    scores.auc = std::ranges::max(own.byClass) < own.weight ? 0.5 : missingValue;
    scores.logLoss = 0;
    for (std::size_t label = 0; label < own.byClass.size(); ++label) {
        const double share = label < counts.byClass.size() ? counts.byClass[label] / counts.weight : 0;
        scores.logLoss += own.byClass[label] / own.weight * surpriseAt(share);
    }
    return scores;
}

std::string warningOnConstant(const TrainedForest& forest, const Scores& model, const Scores& constant) {
    const Task task = forest.schema.task;
    const char* subject = isSmallTree(forest.origin) ? "The tree" : "The forest";
    if (!forest.costs.empty())
        return warningOnConstant(subject, -model.cost, -constant.cost,
                                 "cost per row is " + decimalScoreText(constant.cost));
    const bool balanced = forest.options.balanceClasses && task == Task::Classification;
    const auto figure = balanced ? &Scores::balancedAccuracy : &Scores::forest;
    const std::string warning =
        warningOnConstant(subject, model.*figure, constant.*figure,
                          (balanced ? "balanced " : "") + scoreName(task) + " is " + scoreText(task, constant.*figure));
    constexpr double usefulAuc = 0.6;
    return warning.empty() || !(model.auc >= usefulAuc)
               ? warning
               : warning + " It does rank the rows, with an AUC of " + decimalScoreText(model.auc) + ".";
}

std::string warningOnConstant(const std::string& subject, double score, double constant,
                              const std::string& constantText) {
    constexpr double rounding = 1e-9;
    if (!(score <= constant + rounding))
        return {};
    return subject + " does no better than a constant answer, whose " + constantText + ".";
}

} // namespace indt
