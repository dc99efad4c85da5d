#include "plots/small_tree_charts.h"

#include "look/widgets.h"

namespace indt::ui {

ChartMaker sizeChart(const std::vector<SizeLoss>& losses, std::size_t leaves) {
    return [losses, leaves](const Theme& colours) {
        Chart::Series curve{.pen = QPen(colours.accent), .mark = Chart::Mark::Dot};
        Chart::Series ring{.pen = QPen(colours.text), .mark = Chart::Mark::Ring};
        for (const SizeLoss& size : losses) {
            curve.points.emplace_back(static_cast<double>(size.leaves), size.loss);
            curve.deviations.push_back(size.error);
            if (size.leaves == leaves)
                ring.points = {curve.points.back()};
        }
        const double most = losses.empty() ? 1 : static_cast<double>(losses.back().leaves);
        return Chart{.title = "leaves (click to pick)", .range = {0, most + 1}, .panels = {{.series = {curve, ring}}}};
    };
}

ChartMaker gainChart(const std::shared_ptr<const NodeAdvice>& advice) {
    return [advice](const Theme& colours) {
        constexpr std::size_t fewCuts = 40;
        const std::vector<CutGain>& cuts = advice->cuts;
        const int feature = advice->present.value_or(RatedTest()).condition.feature;
        const ValueStyle& style = advice->schema().features[feature].style;
        Chart::Series curve{.pen = QPen(colours.text),
                            .mark = cuts.size() <= fewCuts ? Chart::Mark::Dot : Chart::Mark::None};
        for (const CutGain& cut : cuts)
            curve.points.emplace_back(static_cast<double>(curve.points.size()), 100 * cut.gain);
        const double highest = std::max(100 * std::ranges::max(cuts, {}, &CutGain::gain).gain, 0.01);
        const auto last = static_cast<double>(cuts.size() - 1);
        const double margin = std::max(0.5, last / 50);
        Chart chart{.title = "threshold (drag to move)",
                    .range = {-margin, last + margin},
                    .panels = {{.title = "gain, %", .range = {{0, 1.12 * highest}}, .series = {curve}}}};
        for (const double share : style.isTime() ? std::vector{0.25, 0.75} : std::vector{0.05, 0.35, 0.65, 0.95}) {
            const double place = std::round(share * last);
            const double threshold = advice->advisor->thresholdAt(cutNear(place, *advice), feature);
            chart.ticks.emplace_back(place, shown(thresholdText(threshold, style, shortDigits)));
        }
        return chart;
    };
}

double placeOf(double threshold, const NodeAdvice& advice) {
    const auto cut = std::partition_point(advice.cuts.begin(), advice.cuts.end() - 1,
                                          [&](const CutGain& own) { return own.gap.high <= threshold; });
    return static_cast<double>(cut - advice.cuts.begin());
}

const CutGain& cutNear(double place, const NodeAdvice& advice) {
    return advice.cuts[std::lround(std::clamp(place, 0.0, static_cast<double>(advice.cuts.size() - 1)))];
}

} // namespace indt::ui
