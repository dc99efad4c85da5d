#include "workflow/cross_validating.h"

#include "base/text.h"
#include "splitting/row_splitter.h"
#include "workflow/constant_answer.h"
#include "workflow/evaluation.h"
#include "workflow/inducing.h"
#include "workflow/training.h"

namespace indt {
namespace {

constexpr std::array columnTitles{"CART", "small tree", "forest", "lead over CART", "constant"};

std::vector<std::string> cellsOf(const CrossValidation& set, Measure measure, Deviations deviations) {
    const bool inPerCent = set.data->task() == Task::Classification && measure == set.measures.front();
    const auto text = [&](double value) {
        return std::isnan(value) ? "–" : inPerCent ? fixedText(100 * value, 1) : fixedText(value, 3);
    };
    std::vector<std::string> cells;
    for (const std::vector<double>& figures :
         {figuresOf(set.cart, measure), figuresOf(set.induced, measure), figuresOf(set.forest, measure),
          set.leads(measure), figuresOf(set.constant, measure)}) {
        const auto [mean, deviation] = statisticsOf(figures);
        if (deviations == Deviations::Apart)
            cells.insert(cells.end(), {text(mean), text(deviation)});
        else
            cells.push_back(std::isnan(mean) ? text(mean) : text(mean) + " ± " + text(deviation));
    }
    return cells;
}

void addTitles(std::vector<std::string>& titles, const std::string& suffix, Deviations deviations) {
    for (const std::string model : columnTitles) {
        titles.push_back(model + suffix);
        if (deviations == Deviations::Apart)
            titles.push_back(model + suffix + " deviation");
    }
}

TextTable tableOfSets(std::span<const CrossValidation> sets, Deviations deviations) {
    TextTable table{{"data", "rows", "score"}};
    addTitles(table.front(), "", deviations);
    for (const CrossValidation& set : sets)
        for (const Measure measure :
             std::span(set.measures).first(deviations == Deviations::Apart ? 1 : set.measures.size())) {
            const Task task = set.data->task();
            const bool isFirst = measure == set.measures.front();
            table.push_back({isFirst ? set.data->source : "", isFirst ? std::to_string(set.data->rows()) : "",
                             nameOf(measure, task) + (isFirst && task == Task::Classification ? ", %" : "")});
            std::ranges::copy(cellsOf(set, measure, deviations), std::back_inserter(table.back()));
        }
    for (const Measure measure : {Measure::Cost, Measure::Auc}) {
        const auto hasIt = [&](const CrossValidation& set) { return std::ranges::count(set.measures, measure) > 0; };
        if (deviations == Deviations::Beside || std::ranges::none_of(sets, hasIt))
            continue;
        addTitles(table.front(), " " + nameOf(measure, Task::Classification), deviations);
        for (std::size_t at = 0; at < sets.size(); ++at)
            std::ranges::copy(cellsOf(sets[at], measure, deviations), std::back_inserter(table[at + 1]));
    }
    return table;
}

} // namespace

std::vector<double> figuresOf(std::span<const Scores> folds, Measure measure) {
    std::vector<double> figures;
    for (const Scores& scores : folds)
        figures.push_back(figureOf(measure, scores));
    return figures;
}

std::vector<double> CrossValidation::leads(Measure measure) const {
    std::vector<double> differences;
    for (std::size_t fold = 0; fold < cart.size(); ++fold) {
        const double own = figureOf(measure, induced[fold]);
        const double rival = figureOf(measure, cart[fold]);
        differences.push_back(measure == Measure::Cost ? rival - own : own - rival);
    }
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
        found.measures = measuresOf(induction);
        const Measure score = induction.isBalanced() ? Measure::BalancedAccuracy : Measure::Score;
        std::erase(found.measures, score);
        found.measures.insert(found.measures.begin(), score);
        found.cart.push_back(induction.cart.heldOut);
        found.induced.push_back(induction.trees.front().heldOut);
        found.forest.push_back(induction.forest);
        found.constant.push_back(induction.constant);
        found.leaves.push_back(static_cast<double>(induction.trees.front().tree.leaves()));
    }
    found.seconds = clock.seconds();
    return found;
}

std::vector<std::string> caveatsOf(const CrossValidation& set) {
    const Task task = set.data->task();
    const Measure aim = std::ranges::count(set.measures, Measure::Cost) > 0 ? Measure::Cost : set.measures.front();
    const double better = aim == Measure::Cost ? -1 : 1;
    const double constant = statisticsOf(figuresOf(set.constant, aim)).mean;
    const std::string constantText = nameOf(aim, task) + " is " + figureText(aim, task, constant);
    std::vector<std::string> caveats{warningOnRepeats(set.repeats, set.data->rows(), "row")};
    for (const auto& [subject, scores] : {std::pair{"The small tree", &set.induced}, {"The forest", &set.forest}})
        caveats.push_back(warningOnConstant(subject, better * statisticsOf(figuresOf(*scores, aim)).mean,
                                            better * constant, constantText));
    std::erase(caveats, "");
    return caveats;
}

Report reportOf(std::span<const CrossValidation> sets, Deviations deviations) {
    std::string remark = "Means and standard deviations are over " + counted(sets.front().cart.size(), "fold") + ".";
    const bool alike = std::ranges::count(sets, sets.front().split, &CrossValidation::split) == std::ssize(sets);
    for (const CrossValidation& set : sets.first(alike ? 1 : sets.size()))
        remark += (alike ? " Rows" : " In " + set.data->source + ", rows") + " were held out " + describe(set.split) +
                  (set.split.byTime ? ", and each fold learned from those before it." : ".");
    if (sets.size() == 1)
        remark +=
            " The small tree had " + roundedText(statisticsOf(sets.front().leaves).mean, 3) + " leaves on average.";
    const auto isUndefined = [](const CrossValidation& set) {
        return std::isnan(statisticsOf(figuresOf(set.cart, set.measures.front())).mean);
    };
    if (std::ranges::any_of(sets, isUndefined))
        remark += " R² is undefined where a fold's targets are all equal: try fewer folds.";
    return {tableOfSets(sets, deviations), remark};
}

} // namespace indt
