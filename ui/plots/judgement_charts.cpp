#include "plots/judgement_charts.h"

#include "plots/residual_chart.h"

namespace indt::ui {
namespace {

/// In per cent, but for the lift.
QPointF pointOn(RankingCurve curve, const Judgement& judgement, const CutOff& cutOff) {
    if (curve == RankingCurve::Roc)
        return 100 * QPointF(judgement.falseAlarmRateOf(cutOff), judgement.recallOf(cutOff));
    if (curve == RankingCurve::PrecisionRecall)
        return 100 * QPointF(judgement.recallOf(cutOff), cutOff.precision());
    return {100 * judgement.flaggedShareOf(cutOff), judgement.liftOf(cutOff)};
}

/// Between two cut-offs it is the rows that change evenly, and precision and lift then follow a curve.
std::vector<QPointF> pathAlong(RankingCurve curve, const Judgement& judgement) {
    constexpr double steps = 400;
    const double stride = judgement.cutOffs.back().flagged() / steps;
    std::vector<QPointF> points;
    if (curve == RankingCurve::Roc)
        points.emplace_back(0, 0);
    CutOff last;
    for (const CutOff& next : judgement.cutOffs) {
        const bool isFar = next.flagged() - last.flagged() >= stride ||
                           judgement.recallOf(next) - judgement.recallOf(last) >= 1 / steps;
        if (!isFar && &next != &judgement.cutOffs.back())
            continue;
        const int parts = 1 + static_cast<int>((next.flagged() - last.flagged()) / stride);
        for (int part = 1; part <= parts; ++part) {
            const double share = static_cast<double>(part) / parts;
            points.push_back(pointOn(curve, judgement,
                                     {.hits = std::lerp(last.hits, next.hits, share),
                                      .falseAlarms = std::lerp(last.falseAlarms, next.falseAlarms, share)}));
        }
        last = next;
    }
    return points;
}

} // namespace

ChartMaker rankingChart(const std::shared_ptr<const Judgement>& judgement, RankingCurve curve, const CutOff& marked) {
    return [judgement, curve, marked](const Theme& colours) {
        constexpr std::size_t fewCutOffs = 20;
        const auto at = static_cast<std::size_t>(curve);
        const Chart::Series path{.pen = QPen(colours.accent), .points = pathAlong(curve, *judgement)};
        Chart::Series dots{.pen = QPen(colours.accent), .mark = Chart::Mark::Dot, .joined = false};
        if (judgement->cutOffs.size() <= fewCutOffs)
            for (const CutOff& cutOff : judgement->cutOffs)
                dots.points.push_back(pointOn(curve, *judgement, cutOff));
        Chart::Series ring{.pen = QPen(colours.text), .mark = Chart::Mark::Ring};
        if (marked.flagged() > 0 || curve == RankingCurve::Roc)
            ring.points = {pointOn(curve, *judgement, marked)};
        const QPointF end = path.points.back();
        const Chart::Series chance{.pen = QPen(colours.faint, 1, Qt::DashLine),
                                   .points = {{0, curve == RankingCurve::Roc ? 0 : end.y()}, end}};
        const double top = curve == RankingCurve::Lift ? std::ranges::max(path.points, {}, &QPointF::y).y() : 100;
        return Chart{.title = std::array{"false alarm rate, %", "recall, %", "rows flagged, %"}[at],
                     .range = {-3, 103},
                     .panels = {{.title = std::array{"recall, %", "precision, %", "lift"}[at],
                                 .range = {{-0.03 * top, 1.05 * top}},
                                 .series = {chance, path, dots, ring}}}};
    };
}

double thresholdNear(double place, const Judgement& judgement, RankingCurve curve) {
    const std::vector<CutOff>& cutOffs = judgement.cutOffs;
    const auto nearest = std::ranges::min_element(
        cutOffs, {}, [&](const CutOff& cutOff) { return std::abs(pointOn(curve, judgement, cutOff).x() - place); });
    const double next = nearest + 1 == cutOffs.end() ? 0 : nearest[1].probability;
    return std::midpoint(nearest->probability, next);
}

ChartMaker calibrationChart(const std::shared_ptr<const Judgement>& judgement) {
    return [judgement](const Theme& colours) {
        const bool isRate = judgement->label.has_value();
        const double scale = isRate ? 100 : 1;
        Chart::Series dots{.pen = QPen(colours.accent), .mark = Chart::Mark::Dot, .joined = false};
        std::vector<Chart::Series> series;
        for (const Band& band : judgement->bands) {
            const double x = scale * band.answered;
            if (std::isnan(band.observed.value))
                continue;
            dots.points.emplace_back(x, scale * band.observed.value);
            series.push_back({.pen = QPen(colours.accent),
                              .points = {{x, scale * band.observed.low}, {x, scale * band.observed.high}}});
        }
        const double least = isRate ? 0 : judgement->bands.front().answered;
        const double most = scale * judgement->bands.back().answered;
        const double margin = most > least ? (most - least) / 20 : std::max(1.0, std::abs(most) / 100);
        series.push_back(
            {.pen = QPen(colours.faint, 1, Qt::DashLine), .points = {{least, least}, {most + margin, most + margin}}});
        series.push_back(dots);
        const ValueStyle style = isRate ? ValueStyle() : judgement->forest->schema.targetStyle;
        return Chart{.title = isRate ? "probability given, %" : "answer given",
                     .range = {least - margin, most + margin},
                     .ticks = roundTicks(least - margin, most + margin, style),
                     .panels = {{.title = isRate ? "held-out rate, %" : "held-out mean", .series = series}}};
    };
}

} // namespace indt::ui
