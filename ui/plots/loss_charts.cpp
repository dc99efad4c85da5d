#include "plots/loss_charts.h"

#include "base/text.h"
#include "look/glossary.h"
#include "look/widgets.h"

namespace indt::ui {
namespace {

using ForestCurve = std::vector<ForestPoint>;

int epochOf(const ForestPoint& point) {
    return point.mean.epoch;
}

int epochOf(const auto& point) {
    return point.epoch;
}

template <class Points, class ValueOf>
std::vector<QPointF> traced(const Points& points, const ValueOf& valueOf,
                            int lastEpoch = std::numeric_limits<int>::max()) {
    std::vector<QPointF> line;
    for (const auto& point : points)
        if (epochOf(point) <= lastEpoch)
            line.emplace_back(epochOf(point), std::invoke(valueOf, point));
    return line;
}

float totalLossOf(const ForestPoint& point) {
    return point.mean.total();
}

float exactPercentOf(const ForestPoint& point) {
    return 100 * point.mean.exactShare;
}

Chart lossAndExactness(int lastEpoch) {
    return {.range = {0, 1.02 * std::max(lastEpoch, 1)},
            .panels = {{.title = "loss", .scale = Chart::Scale::Logarithmic, .stretch = 2},
                       {.title = "exact, %", .range = std::pair(0, 104)}}};
}

/// The solve drops a loss by many orders at once. That line leaves the chart, or it would flatten all the others.
class LossRange {
public:
    void add(const std::vector<QPointF>& line) {
        for (const QPointF& point : line)
            if (point.y() > 0 && point.x() < line.back().x()) {
                lowest_ = std::min(lowest_, point.y());
                highest_ = std::max(highest_, point.y());
            }
    }
    std::pair<double, double> withMargins() const {
        return highest_ > 0 ? std::pair(lowest_ / 2, highest_ * 1.5) : std::pair(0.1, 1.0);
    }

private:
    double lowest_ = std::numeric_limits<double>::max();
    double highest_ = 0;
};

/// A mark on the curve at each rollback, where the loss had risen to.
Chart::Series rollbackMarks(const std::vector<QPointF>& line, const std::vector<int>& epochs, const QColor& colour) {
    Chart::Series marks{.pen = colour, .mark = Chart::Mark::Triangle, .joined = false};
    for (const int epoch : epochs)
        if (const auto point = std::ranges::lower_bound(line, epoch, {}, &QPointF::x); point != line.end())
            marks.points.emplace_back(epoch, point->y());
    return marks;
}

} // namespace

Chart LossChart::operator()(const Theme& colours) const {
    const Curves none{.history = std::make_shared<const History>()};
    const auto& [options, history, forest] = curves ? *curves : none;
    const bool meta = options.method == Method::Meta;
    Chart chart = lossAndExactness(forest.empty() ? 1 : epochOf(forest.back()));
    std::vector<Chart::Series>& losses = chart.panels[0].series;
    std::vector<Chart::Series>& exact = chart.panels[1].series;
    LossRange range;
    range.add(traced(forest, &ForestPoint::highest));
    if (!meta)
        losses.push_back({.name = "all trees",
                          .pen = mixed(colours.line, colours.canvas, 0.25),
                          .points = traced(forest, &ForestPoint::highest, lastEpoch),
                          .floor = traced(forest, &ForestPoint::lowest, lastEpoch),
                          .meaning = "The band from the lowest to the highest total loss among the trees."});
    const std::vector<QPointF> total = traced(forest, totalLossOf, lastEpoch);
    losses.push_back({.name = meta ? "meta-loss" : "total, mean",
                      .pen = colours.text,
                      .points = total,
                      .meaning = meta ? "" : "The sum of the three networks' losses, as a mean over the trees."});
    exact.push_back({{}, colours.text, traced(forest, exactPercentOf, lastEpoch)});
    for (const Head head : heads) {
        const auto ofHead = [head](const ForestPoint& point) { return point.mean.loss[head]; };
        losses.push_back({.name = headNames[head],
                          .pen = colours.curves[head],
                          .points = traced(forest, ofHead, lastEpoch),
                          .meaning = explanationOf(QString(headNames[head]) + " network's loss")});
        range.add(traced(forest, ofHead));
    }
    if (!meta && tree < history->curves.size()) {
        const std::vector<LossPoint>& points = history->curves[tree].points();
        const auto percent = [](const LossPoint& point) { return 100 * point.exactShare; };
        const QPen dashed(colours.text, 1, Qt::DashLine);
        losses.push_back({.name = "tree " + QString::number(tree + 1),
                          .pen = dashed,
                          .points = traced(points, &LossPoint::total, lastEpoch),
                          .meaning = "The total loss of the tree that is open, and its exact nodes."});
        exact.push_back({{}, dashed, traced(points, percent, lastEpoch)});
    }
    if (!history->rollbacks.empty()) {
        losses.push_back(rollbackMarks(total, history->rollbacks, colours.errors[4]));
        losses.back().name = "rollback";
    }
    for (std::size_t age = 0; age < earlier.size(); ++age) {
        const QPen pen(colours.edge, 1, std::array{Qt::DashLine, Qt::DotLine, Qt::DashDotLine}[age % 3]);
        losses.push_back({.name = shown(shortened(earlier[age].title(), 24)),
                          .pen = pen,
                          .points = traced(*earlier[age].curve, totalLossOf),
                          .meaning = "The total loss of another fit. Untick it on the Experiments tab to hide it."});
    }
    chart.panels[0].range = range.withMargins();
    if (meta)
        chart.panels.push_back(
            {.title = "learning rate",
             .scale = Chart::Scale::Logarithmic,
             .series = {{"inner rate", colours.curves[3], traced(history->rates, &RatePoint::inner, lastEpoch)},
                        {"outer rate", QPen(colours.curves[3], 1, Qt::DashLine),
                         traced(history->rates, &RatePoint::outer, lastEpoch)}}});
    return chart;
}

Chart OverlayChart::operator()(const Theme& colours) const {
    int lastEpoch = 2;
    for (const Line& line : lines)
        lastEpoch = std::max(lastEpoch, line.curve->empty() ? 0 : epochOf(line.curve->back()));
    Chart chart = lossAndExactness(lastEpoch);
    chart.scale = epochs;
    if (epochs == Chart::Scale::Logarithmic)
        chart.range = {1, 1.1 * lastEpoch};
    Chart::Panel& losses = chart.panels[0];
    losses.stretch = 1.5;
    if (head)
        losses.title = QString(headNames[*head]) + " loss";
    LossRange range;
    for (const Line& line : lines) {
        const QPen pen = experimentPen(line.number, colours);
        const std::vector<QPointF> loss =
            traced(*line.curve, [this](const ForestPoint& point) { return lossAt(point); });
        range.add(loss);
        losses.series.push_back(
            {.name = line.label, .pen = pen, .points = loss, .meaning = "A ticked fit of the table."});
        losses.series.push_back(rollbackMarks(loss, line.rollbacks, pen.color()));
        chart.panels[1].series.push_back({{}, pen, traced(*line.curve, exactPercentOf)});
    }
    if (std::ranges::any_of(lines, [](const Line& line) { return !line.rollbacks.empty(); })) {
        losses.series.push_back(rollbackMarks({}, {}, colours.faint));
        losses.series.back().name = "rollback";
    }
    losses.range = range.withMargins();
    return chart;
}

const ForestPoint& pointNear(const ForestCurve& curve, double epoch) {
    const auto distance = [&](const ForestPoint& point) { return std::abs(epochOf(point) - epoch); };
    return *std::ranges::min_element(curve.rbegin(), curve.rend(), {}, distance);
}

std::string exactShareText(const LossPoint& point) {
    return percentText(std::round(point.exactShare * 1e5) / 1e5); // a mean of floats can fall just short of 1
}

} // namespace indt::ui
