#include "workflow/cross_validating.h"

#include "base/text.h"
#include "workflow/evaluation.h"
#include "workflow/inducing.h"
#include "workflow/training.h"

namespace indt {

std::vector<double> CrossValidation::leads() const {
    std::vector<double> differences(cart.size());
    std::transform(induced.begin(), induced.end(), cart.begin(), differences.begin(), std::minus());
    return differences;
}

CrossValidation crossValidate(const std::shared_ptr<const Dataset>& data, int folds, const Settings& settings,
                              const JobControl& control) {
    const Stopwatch clock;
    CrossValidation found{data, assignFolds(*data, folds, settings.forest.seed)};
    for (int fold = 0; fold < folds; ++fold) {
        RowSplit split;
        for (Row row = 0; row < data->rows(); ++row)
            (found.foldOfRow[row] == fold ? split.heldOut : split.training).push_back(row);
        const JobControl ofFold{control.stop, [&](std::string_view, double) {
                                    control.report("Cross-validating", static_cast<double>(fold) / folds);
                                }};
        const Induction induction =
            induceTree(prepareData(data, std::move(split), settings.forest, settings.threads, ofFold),
                       {Goal::Target, settings.induction, settings.forest.seed, settings.threads}, ofFold);
        control.throwIfStopped();
        found.cart.push_back(induction.cart.score);
        found.induced.push_back(induction.trees.front().score);
        found.forest.push_back(induction.forestScore);
    }
    found.seconds = clock.seconds();
    return found;
}

Report reportOf(std::span<const CrossValidation> sets) {
    Report report{{{"data", "rows", "score", "CART", "induced", "forest", "induced − CART"}},
                  "Each cell is the mean ± the deviation over " + counted(sets.front().cart.size(), "fold") + "."};
    for (const CrossValidation& set : sets) {
        const Task task = set.data->task();
        const auto cell = [&](std::span<const double> scores) {
            const auto [mean, deviation] = statisticsOf(scores);
            const auto text = [&](double value) {
                return task == Task::Regression ? fixedText(value, 3) : fixedText(100 * value, 1);
            };
            return std::isnan(mean) ? "–" : text(mean) + " ± " + text(deviation);
        };
        report.table.push_back({set.data->source, countText(set.data->rows()),
                                task == Task::Regression ? "R²" : "accuracy, %", cell(set.cart), cell(set.induced),
                                cell(set.forest), cell(set.leads())});
    }
    return report;
}

} // namespace indt
