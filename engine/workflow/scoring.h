#pragma once

#include "base/report.h"
#include "compare/scores.h"
#include "workflow/predicting.h"

namespace indt {

/// How a model's answers to new rows compare with their target.
struct ScoreSheet {
    Rows rows;     ///< those that have a target and some weight
    Scores scores; ///< its confusion matrix has the classes of the query's target
    /// For regression, in the target's units.
    double rootMeanSquareError = missingValue;
    double meanAbsoluteError = missingValue;
    Scores constant; ///< of one answer for all those rows
};

/// `predictions` and any `probabilities` are those of the rows of `scored`, in its order.
ScoreSheet sheetOf(const TrainedForest& forest, const LabelledRows& scored, std::vector<double> predictions,
                   std::span<const double> probabilities);
/// Throws the target's problem, if it has one.
ScoreSheet scoreAnswers(const Query& query, const Answers& answers);

/// A row per figure, and a column per sheet.
TextTable tableOf(const TrainedForest& forest, std::span<const ScoreSheet> sheets, std::span<const std::string> names);
/// What a reader of these rows' scores should know, a sentence each.
std::vector<std::string> caveatsOnScores(const Query& query, const ScoreSheet& sheet);

/// All that a run has to say about some new rows.
struct AnsweredRows {
    Run run;
    Query query;
    std::vector<Answers> answers;     ///< by `Side`: the original's, and any reconstruction's
    std::vector<ScoreSheet> sheets;   ///< likewise, if the rows have a target
    std::vector<std::string> caveats; ///< on the scores
};

AnsweredRows answerAndScore(const Run& run, Query query, int threads = 0, const JobControl& control = {});

} // namespace indt
