#include "plots/sweep_chart.h"

#include "base/text.h"
#include "look/widgets.h"

namespace indt::ui {
namespace {

/// Empty unless all its values are numbers above 0. A depth of 0 is no limit, and has no place on an axis.
std::vector<double> numbersOf(const Variation& variation) {
    std::vector<double> numbers;
    for (const std::string& value : variation.values)
        numbers.push_back(QString::fromStdString(value).toDouble());
    const bool valid = std::ranges::all_of(numbers, [](double number) { return number > 0 && std::isfinite(number); });
    return valid && numbers.size() > 1 ? numbers : std::vector<double>();
}

/// Lays out the horizontal axis, and returns each value's place on it.
std::vector<double> placeValues(Chart& chart, const Variation& variation) {
    std::vector<double> places = numbersOf(variation);
    if (places.empty()) {
        for (std::size_t at = 0; at < variation.values.size(); ++at)
            places.push_back(static_cast<double>(at));
        chart.range = {-0.5, static_cast<double>(places.size()) - 0.5};
    } else if (const auto [low, high] = std::ranges::minmax(places); high >= 8 * low) {
        chart.scale = Chart::Scale::Logarithmic;
        chart.range = {low / 1.3, high * 1.3};
    } else {
        chart.range = {low - 0.1 * (high - low), high + 0.1 * (high - low)};
    }
    chart.title = shown(variation.setting);
    for (std::size_t at = 0; at < places.size(); ++at)
        chart.ticks.emplace_back(places[at], shown(variation.values[at]));
    return places;
}

QString seriesNameOf(const Sweep& sweep, const SweepCell& cell, std::size_t onAxis) {
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < cell.values.size(); ++at)
        if (at != onAxis)
            parts.push_back(settingLabel(sweep.variations[at].setting, cell.values[at]));
    return shown(joined(parts, ", "));
}

} // namespace

Chart SweepChart::operator()(const Theme& colours) const {
    const bool percent = infoOf(figure).style == FigureInfo::Style::Share;
    Chart chart{.title = {}, .ticks = {{0.5, {}}}, .panels = {{infoOf(figure).title}}};
    if (!sweep || sweep->cells.empty())
        return chart;
    const std::vector<Variation>& all = sweep->variations;
    const auto numeric = std::ranges::find_if(all, [](const Variation& one) { return !numbersOf(one).empty(); });
    const auto onAxis = static_cast<std::size_t>(numeric == all.end() ? 0 : numeric - all.begin());
    const Variation axis = all.empty() ? Variation{{}, {{}}} : all[onAxis];
    chart.ticks.clear();
    const std::vector<double> places = placeValues(chart, axis);

    std::vector<Chart::Series>& series = chart.panels.front().series;
    double lowest = std::numeric_limits<double>::max();
    double highest = 0;
    std::vector<std::pair<std::size_t, QPointF>> inexact; // each with its series
    for (const SweepCell& cell : sweep->cells) {
        const QString name = seriesNameOf(*sweep, cell, onAxis);
        auto own = std::ranges::find(series, name, &Chart::Series::name);
        if (own == series.end())
            own = series.insert(own, {name,
                                      experimentPen(static_cast<int>(series.size()) + 1, colours),
                                      {},
                                      Chart::Mark::Dot,
                                      numeric != all.end()});
        const auto value = all.empty() ? axis.values.begin() : std::ranges::find(axis.values, cell.values[onAxis]);
        const auto [mean, deviation] = cell[figure];
        if (value == axis.values.end() || !std::isfinite(mean))
            continue;
        const QPointF point(places[value - axis.values.begin()], percent ? 100 * mean : mean);
        const auto at = std::ranges::upper_bound(own->points, point.x(), {}, &QPointF::x) - own->points.begin();
        own->points.insert(own->points.begin() + at, point);
        own->deviations.insert(own->deviations.begin() + at,
                               std::isfinite(deviation) ? (percent ? 100 : 1) * deviation : 0);
        if (cell[Figure::ExactShare].mean < 1)
            inexact.emplace_back(own - series.begin(), point);
        lowest = std::min(lowest, mean);
        highest = std::max(highest, mean);
    }
    if (!percent && lowest > 0 && highest > 20 * lowest)
        chart.panels.front().scale = Chart::Scale::Logarithmic;
    // Above a name, the series stand side by side, so that none is hidden.
    const auto shiftOf = [count = static_cast<double>(series.size()), named = numeric == all.end()](std::size_t at) {
        return QPointF(named ? 0.5 * (static_cast<double>(at) - (count - 1) / 2) / count : 0, 0);
    };
    for (std::size_t at = 0; at < series.size(); ++at)
        for (QPointF& point : series[at].points)
            point += shiftOf(at);
    Chart::Series rings{.name = "not exact",
                        .pen = QPen(colours.text),
                        .mark = Chart::Mark::Ring,
                        .joined = false,
                        .meaning = "With some seed, the fit ended before its trees were exact."};
    for (const auto& [at, point] : inexact)
        rings.points.push_back(point + shiftOf(at));
    std::ranges::sort(rings.points, {}, &QPointF::x);
    if (!rings.points.empty())
        series.push_back(std::move(rings));
    return chart;
}

Figure mostTellingFigure(const Sweep& sweep) {
    if (sweep.paperTable)
        return Figure::ForestScore;
    for (const Figure figure : {Figure::Epochs, Figure::ThresholdError})
        for (const SweepCell& cell : sweep.cells)
            if (std::abs(cell[figure].mean - sweep.cells.front()[figure].mean) > 0)
                return figure;
    return Figure::Loss;
}

} // namespace indt::ui
