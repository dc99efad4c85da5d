#include "workflow/cross_validating.h"

#include "base/text.h"
#include "splitting/row_splitter.h"
#include "workflow/constant_answer.h"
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
    const RowSplitter splitter(*data, settings.forest.split);
    CrossValidation found{
        .data = data, .foldOfRow = splitter.assignFolds(folds, settings.forest.seed), .split = splitter.method()};
    for (int fold = 0; fold < folds; ++fold) {
        RowSplit split = splitter.splitAt(found.foldOfRow, fold);
        found.repeats += split.repeats;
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
        found.constant.push_back(found.balanced ? induction.constant.balancedAccuracy : induction.constant.forest);
    }
    found.seconds = clock.seconds();
    return found;
}

std::vector<std::string> caveatsOf(const CrossValidation& set) {
    const Task task = set.data->task();
    const double constant = statisticsOf(set.constant).mean;
    const std::string constantText =
        (set.balanced ? "balanced " : "") + scoreName(task) + " is " + scoreText(task, constant);
    std::vector<std::string> caveats{warningOnRepeats(set.repeats, set.data->rows(), "row")};
    for (const auto& [subject, scores] : {std::pair{"The small tree", &set.induced}, {"The forest", &set.forest}})
        caveats.push_back(warningOnConstant(subject, statisticsOf(*scores).mean, constant, constantText));
    std::erase(caveats, "");
    return caveats;
}

Report reportOf(std::span<const CrossValidation> sets, Deviations deviations) {
    TextTable table{{"data", "rows", "score"}};
    for (const std::string model : {"CART", "small tree", "forest", "lead over CART", "constant"}) {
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
        for (const std::vector<double>& scores : {set.cart, set.induced, set.forest, set.leads(), set.constant}) {
            const auto [mean, deviation] = statisticsOf(scores);
            if (deviations == Deviations::Apart)
                table.back().insert(table.back().end(), {text(mean), text(deviation)});
            else
                table.back().push_back(text(mean) + " ± " + text(deviation));
        }
    }
    std::string remark = "Means and standard deviations are over " + counted(sets.front().cart.size(), "fold") + ".";
    const bool alike = std::ranges::count(sets, sets.front().split, &CrossValidation::split) == std::ssize(sets);
    for (const CrossValidation& set : sets.first(alike ? 1 : sets.size()))
        remark += (alike ? " Rows" : " In " + set.data->source + ", rows") + " were held out " + describe(set.split) +
                  (set.split.byTime ? ", and each fold learned from those before it." : ".");
    if (std::ranges::any_of(sets, [](const CrossValidation& set) { return std::isnan(statisticsOf(set.cart).mean); }))
        remark += " R² is undefined where a fold's targets are all equal: try fewer folds.";
    return {table, remark};
}

} // namespace indt
