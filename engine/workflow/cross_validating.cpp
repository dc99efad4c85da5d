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
        found.balanced = induction.isBalanced();
        const auto figure = found.balanced ? &SmallTree::balancedAccuracy : &SmallTree::score;
        found.cart.push_back(induction.cart.*figure);
        found.induced.push_back(induction.trees.front().*figure);
        found.forest.push_back(found.balanced ? induction.forestBalancedAccuracy : induction.forestScore);
    }
    found.seconds = clock.seconds();
    return found;
}

Report reportOf(std::span<const CrossValidation> sets, Deviations deviations) {
    TextTable table{{"data", "rows", "score"}};
    for (const std::string model : {"CART", "small tree", "forest", "lead over CART"}) {
        table.front().push_back(model);
        if (deviations == Deviations::Apart)
            table.front().push_back(model + " deviation");
    }
    for (const CrossValidation& set : sets) {
        const bool regression = set.data->task() == Task::Regression;
        const char* accuracy = set.balanced ? "balanced accuracy, %" : "accuracy, %";
        table.push_back({set.data->source, std::to_string(set.data->rows()), regression ? "R²" : accuracy});
        const auto text = [&](double value) {
            return std::isnan(value) ? "–" : regression ? fixedText(value, 3) : fixedText(100 * value, 1);
        };
        for (const std::vector<double>& scores : {set.cart, set.induced, set.forest, set.leads()}) {
            const auto [mean, deviation] = statisticsOf(scores);
            if (deviations == Deviations::Apart)
                table.back().insert(table.back().end(), {text(mean), text(deviation)});
            else
                table.back().push_back(text(mean) + " ± " + text(deviation));
        }
    }
    std::string remark = "Means and standard deviations are over " + counted(sets.front().cart.size(), "fold") + ".";
    if (std::ranges::any_of(sets, [](const CrossValidation& set) { return std::isnan(statisticsOf(set.cart).mean); }))
        remark += " R² is undefined where a fold's targets are all equal: try fewer folds.";
    return {table, remark};
}

} // namespace indt
