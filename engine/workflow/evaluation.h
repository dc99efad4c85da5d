#pragma once

#include "compare/scores.h"
#include "run/notebook.h"

namespace indt {

/// Both models on the held-out rows.
struct Evaluation {
    Scores original;
    std::optional<Scores> reconstructed;
    double agreement = missingValue;
    Exactness exact;
    Scores constant;
};

/// `reconstruction` may be null.
Evaluation evaluate(const TrainedForest& forest, const Forest* reconstruction, const JobControl& control = {});
Evaluation evaluate(const Run& run, const JobControl& control = {});

/// Of a run with networks, and its evaluation.
Figures figuresOf(const Run& run, const Evaluation& evaluation, const JobControl& control = {});
Experiment experimentOf(const Run& run, const Evaluation& evaluation, const JobControl& control = {});

Exactness exactnessOf(const Forest& original, const Forest& reconstruction);

/// "9 of 10 trees and 441 of 442 nodes".
std::string describe(const Exactness& exactness, const Forest& forest);
/// "accuracy" or "R²".
std::string scoreName(Task task);
/// "95.3%" or "0.771", and a dash for a score that is undefined.
std::string scoreText(Task task, double score);
/// An AUC, a log loss or a cost: "0.771", and a dash if it is undefined.
std::string decimalScoreText(double score);

/// Goes wherever a score of an imported forest is shown, or of trees made from it. Empty for any other.
std::string scoreWarningOf(const TrainedForest& forest, std::string_view rows = "the held-out rows");
/// "120 rows were held out at random." Empty if none was.
std::string sentenceOn(const RowSplit& split);

/// Empty if there are no repeats.
std::string warningOnRepeats(std::size_t repeats, std::size_t rows, std::string_view noun);
/// For what `ImportRemarks::rowsInDoubt` counts.
std::string warningOnMissingCells(std::size_t rowsInDoubt);
/// What a reader of the run's figures should know, a sentence each.
std::vector<std::string> caveatsOf(const Run& run);
/// The same, after a sentence if the forest does no better than a constant answer.
std::vector<std::string> caveatsOf(const Run& run, const Evaluation& evaluation);

} // namespace indt
