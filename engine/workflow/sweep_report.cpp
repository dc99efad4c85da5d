#include "workflow/sweep_report.h"

#include "base/text.h"
#include "workflow/constant_answer.h"
#include "workflow/published.h"

namespace indt {
namespace {

using TableRow = std::vector<std::string>;

std::string allDigitsOf(double value) {
    return std::isfinite(value) ? exactText(value) : "";
}

void addHeading(TableRow& row, Figure figure, Deviations deviations, const char* title) {
    const std::string key = infoOf(figure).key;
    if (deviations == Deviations::Apart)
        row.insert(row.end(), {key, key + "_deviation"});
    else
        row.emplace_back(title);
}

/// Both with the same decimals: enough for the mean, and for one digit of the deviation where that takes few more.
std::string statisticsText(Figure figure, double mean, double deviation) {
    const auto placeOf = [](double value) { return -static_cast<int>(std::floor(std::log10(std::abs(value)))); };
    const FigureInfo::Style style = infoOf(figure).style;
    if (!std::isfinite(deviation))
        return figureText(figure, mean);
    if (deviation <= 1e-12 * std::abs(mean)) // equal samples can round to a deviation
        return figureText(figure, mean) + " ± 0";
    if (style == FigureInfo::Style::Score)
        return figureText(figure, mean) + " ± " + figureText(figure, deviation);
    const double scale = style == FigureInfo::Style::Share ? 100 : 1;
    if (scale * mean < 1e-4)
        return figureText(figure, mean) + " ± " + roundedText(scale * deviation, 1);
    const int least = std::max(placeOf(scale * mean) + 1, style == FigureInfo::Style::Count && mean >= 100 ? 0 : 1);
    const int decimals = std::clamp(placeOf(scale * deviation), least, least + 1);
    return fixedText(scale * mean, decimals) + " ± " + fixedText(scale * deviation, decimals);
}

void addStatistics(TableRow& row, const SweepCell& cell, Figure figure, Deviations deviations) {
    const auto [mean, deviation] = cell[figure];
    if (deviations == Deviations::Apart)
        row.insert(row.end(), {allDigitsOf(mean), allDigitsOf(deviation)});
    else
        row.push_back(statisticsText(figure, mean, deviation));
}

SweepCell originalsOf(const SweepCell& fitted) {
    SweepCell cell;
    for (const Figures& sample : fitted.samples) {
        Figures& own = cell.samples.emplace_back();
        own[Figure::ForestScore] = sample[Figure::OriginalForestScore];
        own[Figure::TreeScore] = sample[Figure::OriginalTreeScore];
        own[Figure::Seconds] = sample[Figure::ForestSeconds];
    }
    return cell;
}

const char* paperTitle(Figure figure) {
    return figure == Figure::ForestScore ? "RF" : figure == Figure::TreeScore ? "DT" : infoOf(figure).title;
}

std::string metaModelName(const Sweep& sweep) {
    if (sweep.innerRates.empty())
        return "meta-model";
    return sweep.innerRates == "scalar" ? "α-MAML" : "Meta-SGD";
}

std::string remarkOnScores(const Sweep& sweep) {
    std::vector<std::string> splits;
    for (const SplitMethod& method : sweep.splits)
        splits.push_back(describe(method));
    std::string remark = splits.empty() ? "" : " Rows were held out " + joined(splits, ", or ") + ".";
    const auto lead = [](const SweepCell& cell) {
        return cell[Figure::OriginalForestScore].mean - cell[Figure::ConstantScore].mean;
    };
    const SweepCell& best = *std::ranges::max_element(sweep.cells, {}, lead);
    const double constant = best[Figure::ConstantScore].mean;
    if (std::isnan(constant))
        return remark;
    const std::string text = figureText(Figure::ConstantScore, constant);
    const std::string warning =
        warningOnConstant("The forest", best[Figure::OriginalForestScore].mean, constant, "score is " + text);
    return remark + " " + (warning.empty() ? "A constant answer scores " + text + "." : warning);
}

std::string remarkOn(const Sweep& sweep) {
    if (sweep.cells.empty())
        return "No cell was finished.";
    const std::size_t seeds = sweep.cells.front().samples.size();
    std::string remark = seeds == 1 ? "Each figure is of one seed."
                                    : "Means ± standard deviations over " + counted(seeds, "seed") +
                                          (sweep.oneForest ? " of the networks, on one forest."
                                                           : ", each with its own forest and networks.");
    if (sweep.cells.size() < sweep.plannedCells)
        remark += " " + countText(sweep.cells.size()) + " of " + counted(sweep.plannedCells, "cell") + " finished.";
    remark += remarkOnScores(sweep);
    if (sweep.paperTable)
        remark += sweep.paperSet.empty() ? " The paper has no figures for this data."
                                         : " The published means are for the paper's " + sweep.paperSet +
                                               " set. Its meta-model is α-MAML, with one inner rate. Its losses apply "
                                               "softmax twice, so they cannot be compared.";
    return sweep.warning.empty() ? remark : remark + " " + sweep.warning;
}

} // namespace

std::vector<PaperRow> paperRowsOf(const Sweep& sweep) {
    std::vector<PaperRow> rows;
    for (const SweepCell& cell : sweep.cells) {
        if (rows.empty())
            rows.push_back({"original", "", originalsOf(cell), publishedFigures(sweep.paperSet, PaperModel::Original)});
        PaperRow& row = rows.emplace_back(PaperRow{cell.values[1], cell.values[0], cell});
        if (row.recipe == "paper" && row.model != "shared")
            row.published =
                publishedFigures(sweep.paperSet, row.model == "meta" ? PaperModel::AlphaMaml : PaperModel::Single);
    }
    return rows;
}

TextTable paperTableOf(const Sweep& sweep, Deviations deviations, bool withPublished) {
    const auto isPublished = [&](Figure figure) {
        return withPublished && std::ranges::count(publishedColumns, figure) > 0;
    };
    TextTable table{{"model", "recipe"}};
    for (const Figure figure : paperFigures) {
        addHeading(table.front(), figure, deviations, paperTitle(figure));
        if (isPublished(figure))
            table.front().push_back((deviations == Deviations::Apart ? infoOf(figure).key + std::string("_") : "") +
                                    "published");
    }
    for (const PaperRow& paper : paperRowsOf(sweep)) {
        TableRow& row =
            table.emplace_back(TableRow{paper.model == "meta" ? metaModelName(sweep) : paper.model, paper.recipe});
        for (const Figure figure : paperFigures) {
            addStatistics(row, paper.cell, figure, deviations);
            if (isPublished(figure))
                row.push_back(std::isnan(paper.published[figure]) ? "" : fixedText(paper.published[figure], 2));
        }
    }
    return table;
}

std::vector<Figure> usualFiguresOf(const Sweep& sweep) {
    using enum Figure;
    std::vector figures{ExactTrees, ExactShare, Epochs, Loss, ThresholdError, Rerouted, Agreement, Seconds};
    if (std::ranges::any_of(sweep.cells, [](const SweepCell& cell) { return !std::isnan(cell[StepsShare].mean); }))
        figures.insert(figures.end(), {StepsShare, SolveShare, TrainedOn, UnseenShare});
    return figures;
}

Report reportOf(const Sweep& sweep, Deviations deviations, std::span<const Figure> figures) {
    if (sweep.paperTable)
        return {paperTableOf(sweep, deviations, !sweep.paperSet.empty()), remarkOn(sweep)};
    const std::vector<Figure> usual = usualFiguresOf(sweep);
    if (figures.empty())
        figures = usual;
    TextTable table(1);
    for (const Variation& variation : sweep.variations)
        table.front().push_back(variation.setting);
    for (const Figure figure : figures)
        addHeading(table.front(), figure, deviations, infoOf(figure).title);
    for (const SweepCell& cell : sweep.cells) {
        TableRow& row = table.emplace_back(cell.values);
        for (const Figure figure : figures)
            addStatistics(row, cell, figure, deviations);
    }
    return {table, remarkOn(sweep)};
}

TextTable tableOf(std::span<const Experiment> experiments, std::span<const Figure> figures, Deviations deviations) {
    const std::vector<const Setting*> differing = differingSettings(experiments);
    const bool raw = deviations == Deviations::Apart;
    TextTable table{{"fit"}};
    for (const Setting* setting : differing)
        table.front().push_back(setting->name);
    for (const Figure figure : figures)
        table.front().emplace_back(raw ? infoOf(figure).key : infoOf(figure).title);
    for (const Experiment& experiment : experiments) {
        TableRow& row = table.emplace_back(TableRow{experiment.title()});
        for (const Setting* setting : differing)
            row.push_back(shownValue(*setting, experiment.settings()));
        for (const Figure figure : figures)
            row.push_back(raw ? allDigitsOf(experiment.figures[figure])
                              : figureText(figure, experiment.figures[figure]));
    }
    return table;
}

} // namespace indt
