#include "induction/teacher.h"

#include "base/memory.h"
#include "growth/forest_trainer.h"
#include "tree/prediction.h"

namespace indt {

Forest growTeacher(const TrainingSet& set, int trees, std::uint64_t seed, int threads, const JobControl& control) {
    if (!set.classWeights.empty()) {
        TrainingSet plain = set;
        plain.classWeights.clear();
        return growTeacher(plain, trees, seed, threads, control);
    }
    // Each tree draws a bounded sample, so that large data stays quick. Among many idle columns, a split that chose
    // from only their square root would seldom see a useful one. Leaves of several rows make for smoother lessons.
    const auto columns = static_cast<double>(set.schema.features.size());
    const double draws = std::clamp(1e6 / columns, 2'000.0, 20'000.0);
    const bool regression = set.schema.task == Task::Regression;
    const ForestOptions options{
        .trees = trees,
        .depth = 0,
        .seed = seed,
        .minLeaf = regression ? 3 : 2,
        .columnsPerSplit = {ColumnsPerSplit::Rule::Fixed,
                            static_cast<int>(std::max(std::sqrt(columns), columns / (regression ? 2 : 3)))},
        .sampleFraction = std::min(1.0, draws / static_cast<double>(set.rows.size()))};
    return growForest(set, options, threads, control);
}

std::vector<double> roomForLessons(const Ensemble& model, std::size_t rows) {
    const std::size_t cells = rows * model.schema().classes.size();
    requireMemory(static_cast<double>(sizeof(double) * cells), "A table of the model's probabilities",
                  "Use fewer rows or classes.");
    return std::vector<double>(cells);
}

std::vector<double> lessonsOf(const Ensemble& model, const Matrix& features, int threads, const JobControl& control) {
    std::vector<double> probabilities = roomForLessons(model, features.rows());
    std::vector<double> values =
        predictInParallel(model, features, allRows(features.rows()), threads, control, probabilities);
    return probabilities.empty() ? std::move(values) : std::move(probabilities);
}

} // namespace indt
