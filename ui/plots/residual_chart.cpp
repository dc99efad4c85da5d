#include "plots/residual_chart.h"

#include "base/text.h"
#include "look/widgets.h"

namespace indt::ui {
namespace {

constexpr std::size_t mostResiduals = 3'000;

} // namespace

std::vector<std::pair<double, QString>> roundTicks(double low, double high, const ValueStyle& style) {
    const double wanted = (high - low) / 4;
    double step = std::pow(10, std::ceil(std::log10(wanted)));
    step /= step / 5 >= wanted ? 5 : step / 2 >= wanted ? 2 : 1;
    std::vector<std::pair<double, QString>> ticks;
    for (int count = 0; count < 4; ++count)
        if (const double tick = (std::ceil(low / step) + count) * step + 0.0; tick <= high)
            ticks.emplace_back(tick, shown(valueText(tick, style, shortDigits)));
    return ticks;
}

ChartMaker residualChart(const Schema& schema, const ScoreSheet& sheet, std::span<const double> target) {
    const double unit = schema.targetStyle.unit == Unit::Date ? secondsPerDay : 1;
    std::vector<QPointF> points;
    for (std::size_t at = 0; at < sheet.rows.size(); at += 1 + (sheet.rows.size() - 1) / mostResiduals) {
        const double said = sheet.scores.predictions[at];
        points.emplace_back(said, (target[sheet.rows[at]] - said) / unit);
    }
    std::ranges::sort(points, {}, &QPointF::x);
    return [points, name = schema.target, style = schema.targetStyle](const Theme& colours) {
        QColor ink = colours.accent;
        ink.setAlpha(points.size() > 500 ? 70 : 150);
        const Chart::Series dots{.pen = QPen(ink), .points = points, .mark = Chart::Mark::Dot, .joined = false};
        const double least = dots.points.front().x();
        const double most = dots.points.back().x();
        const double margin = most > least ? (most - least) / 25 : std::max(1.0, std::abs(most) / 100);
        const Chart::Series zero{.pen = QPen(colours.faint), .points = {{least - margin, 0}, {most + margin, 0}}};
        const QString units = !style.isTime() ? "" : style.unit == Unit::Date ? ", days" : ", s";
        return Chart{.title = "predicted " + shown(shortened(name, 30)),
                     .range = {least - margin, most + margin},
                     .ticks = roundTicks(least - margin, most + margin, style),
                     .panels = {{.title = "true − predicted" + units, .series = {dots, zero}}}};
    };
}

} // namespace indt::ui
