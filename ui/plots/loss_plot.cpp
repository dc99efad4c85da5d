#include "plots/loss_plot.h"

#include "base/text.h"
#include "look/legend.h"
#include "look/picture_file.h"
#include "look/widgets.h"
#include "plots/axis_style.h"

namespace indt::ui {
namespace {

/// A logarithmic axis cannot show the loss 0 of a network without nodes.
double onLogAxis(double loss) {
    return loss > 0 ? loss : qQNaN();
}

template <class Points, class ValueOf>
void plot(QCPGraph* graph, const Points& points, int lastEpoch, const ValueOf& valueOf) {
    QVector<QCPGraphData> data;
    for (const auto& point : points)
        if (const auto [epoch, value] = valueOf(point); epoch <= lastEpoch)
            data.push_back({static_cast<double>(epoch), value});
    graph->data()->set(data, true);
}

} // namespace

LossPlot::LossPlot(const Document& document, Viewer& viewer) : document_(document), viewer_(viewer) {
    named(this, {"plot", "Loss curves", ""});
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    setAutoAddPlottableToLegend(false);
    setNotAntialiasedElements(QCP::aeFills);
    setFocusPolicy(Qt::NoFocus);
    setMinimumSize(200, 90);
    buildCharts(false);

    connect(&viewer.playhead(), &Playhead::moved, this, &LossPlot::followPlayhead);
    connect(&viewer, &Viewer::choiceChanged, this, &LossPlot::rebuild);
    connect(this, &QCustomPlot::mouseWheel, this, [this] { zoomed_ = true; });
    connect(this, &QCustomPlot::mouseDoubleClick, this, &LossPlot::showAllEpochs);
    connect(this, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        if (const auto epoch = epochAt(event->position()))
            emit readOut(valuesAt(*epoch));
    });
    connect(this, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
        if (const auto epoch = epochAt(event->position()); epoch && !mMouseHasMoved)
            viewer_.playhead().goToEpoch(*epoch);
    });
}

void LossPlot::addChart(const QString& label, QCPAxis::ScaleType scale) {
    Chart chart{new QCPAxisRect(this)};
    plotLayout()->addElement(0, static_cast<int>(charts_.size()), chart.rect);
    chart.cursor = new QCPItemStraightLine(this);
    chart.rect->setRangeDrag(Qt::Horizontal);
    chart.rect->setRangeZoom(Qt::Horizontal);
    chart.rect->setMinimumMargins({6, 8, 8, 4});
    chart.values()->setLabel(label);
    chart.values()->setScaleType(scale);
    if (scale == QCPAxis::stLogarithmic) {
        chart.values()->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
        chart.values()->setNumberFormat("gb");
    }
    const auto wholeEpochs = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeEpochs->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    wholeEpochs->setTickCount(charts_.empty() ? 5 : 2);
    chart.epochs()->setTicker(wholeEpochs);
    chart.cursor->setClipAxisRect(chart.rect);
    for (QCPItemPosition* position : chart.cursor->positions())
        position->setAxes(chart.epochs(), chart.values());

    for (QCPAxis* axis : {chart.epochs(), chart.values()}) {
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
        applyStyle(*axis);
    }
    chart.cursor->setPen(theme().accent);
    connect(chart.epochs(), qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this](const QCPRange& range) {
        const double last = curves_ && !curves_->forest.empty() ? std::max(curves_->forest.back().mean.epoch, 1) : 1;
        for (const Chart& other : charts_)
            other.epochs()->setRange(range.bounded(0, last * 1.02));
    });
    charts_.push_back(chart);
}

void LossPlot::buildCharts(bool withRates) {
    clearPlottables();
    clearItems();
    charts_.clear();
    plotLayout()->clear();
    setBackground(theme().canvas);
    addChart("loss, by epoch", QCPAxis::stLogarithmic);
    addChart("exact nodes, %", QCPAxis::stLinear);
    if (withRates)
        addChart("rates", QCPAxis::stLogarithmic);
    plotLayout()->setColumnStretchFactor(0, 2);
    charts_[Exact].values()->setRange(0, 104);

    legend = new QCPLegend;
    plotLayout()->addElement(0, static_cast<int>(charts_.size()), legend);
    plotLayout()->setColumnStretchFactor(static_cast<int>(charts_.size()), 0.001);
    legend->setFont(diagramFont(11));
    legend->setTextColor(theme().text);
    legend->setBrush(Qt::NoBrush);
    legend->setBorderPen(Qt::NoPen);
    legend->setIconSize(18, 10);
    legend->setRowSpacing(0);
}

QCPGraph* LossPlot::addLine(ChartName chart, const QString& name, const QPen& pen) {
    QCPGraph* graph = addGraph(charts_[chart].epochs(), charts_[chart].values());
    graph->setPen(pen); // no wider than 1 px, which is many times faster
    graph->setName(name);
    if (!name.isEmpty())
        graph->addToLegend(legend);
    return graph;
}

void LossPlot::addForestLines(const Curves& curves, int lastEpoch) {
    const auto forestLine = [&](ChartName chart, const QString& name, const QPen& pen, const auto& valueOf) {
        QCPGraph* graph = addLine(chart, name, pen);
        plot(graph, curves.forest, lastEpoch,
             [&](const ForestPoint& point) { return std::pair<int, double>(point.mean.epoch, valueOf(point)); });
        return graph;
    };
    const bool meta = curves.options.method == Method::Meta;
    if (!meta) {
        QCPGraph* lowest = forestLine(Loss, {}, Qt::NoPen, [](const ForestPoint& p) { return onLogAxis(p.lowest); });
        QCPGraph* band =
            forestLine(Loss, "all trees", Qt::NoPen, [](const ForestPoint& p) { return onLogAxis(p.highest); });
        band->setBrush(mixed(theme().line, theme().canvas, 0.25));
        band->setChannelFillGraph(lowest);
    }
    forestLine(Loss, meta ? "meta-loss" : "total, mean", theme().text,
               [](const ForestPoint& p) { return onLogAxis(p.mean.total()); });
    for (const Head head : heads)
        forestLine(Loss, headNames[head], classColour(head),
                   [&](const ForestPoint& p) { return onLogAxis(p.mean.loss[head]); });
    forestLine(Exact, {}, theme().text, [](const ForestPoint& p) { return 100 * p.mean.exactShare; });
}

void LossPlot::addOtherLines(const Curves& curves, int lastEpoch) {
    if (curves.options.method == Method::Meta) {
        plot(addLine(Rates, "inner rate", classColour(3)), curves.history->rates, lastEpoch,
             [](const RatePoint& p) { return std::pair(p.epoch, onLogAxis(p.inner)); });
        plot(addLine(Rates, "outer rate", classColour(5)), curves.history->rates, lastEpoch,
             [](const RatePoint& p) { return std::pair(p.epoch, onLogAxis(p.outer)); });
    } else if (viewer_.tree() < curves.history->curves.size()) {
        const std::vector<LossPoint>& points = curves.history->curves[viewer_.tree()].points();
        plot(addLine(Loss, "tree " + QString::number(viewer_.tree() + 1), classColour(3)), points, lastEpoch,
             [](const LossPoint& p) { return std::pair(p.epoch, onLogAxis(p.total())); });
        plot(addLine(Exact, {}, classColour(3)), points, lastEpoch,
             [](const LossPoint& p) { return std::pair(p.epoch, 100.0 * p.exactShare); });
    }
    std::size_t age = 0;
    for (const auto& earlier : document_.earlierCurves()) {
        const Settings settings{.fitting = earlier->options};
        const QString name =
            shown("earlier: " + settingNamed("method").get(settings) + ", " + settingNamed("recipe").get(settings));
        const QPen pen(theme().edge, 1, std::array{Qt::DashLine, Qt::DotLine, Qt::DashDotLine}[age++ % 3]);
        plot(addLine(Loss, name, pen), earlier->forest, std::numeric_limits<int>::max(),
             [](const ForestPoint& p) { return std::pair(p.mean.epoch, onLogAxis(p.mean.total())); });
    }
}

void LossPlot::rebuild() {
    zoomed_ &= curves_ == document_.curves();
    curves_ = document_.curves();
    partial_ = viewer_.playhead().playback() == Playback::Replay;
    clearPlottables();
    if (const bool meta = curves_ && curves_->options.method == Method::Meta; meta != (charts_.size() > Rates))
        buildCharts(meta);
    const Curves none{.history = std::make_shared<const History>()};
    const Curves& curves = curves_ ? *curves_ : none;
    const int lastEpoch = partial_ ? viewer_.playhead().epoch() : std::numeric_limits<int>::max();
    addForestLines(curves, lastEpoch);
    addOtherLines(curves, lastEpoch);
    fitLossAxis(curves);
    if (charts_.size() > Rates) {
        charts_[Rates].values()->rescale();
        charts_[Rates].values()->scaleRange(1.15);
    }
    if (!zoomed_)
        showAllEpochs();
    redraw();
}

/// The solve drops a loss by many orders at once. That line leaves the chart, or it would flatten all the others.
void LossPlot::fitLossAxis(const Curves& curves) {
    QCPRange range(0.1, 1);
    for (const ForestPoint& point : curves.forest) {
        range.expand(std::max<double>(point.highest, range.lower));
        for (const float loss : point.mean.loss)
            if (loss > 0 && point.mean.epoch < curves.forest.back().mean.epoch)
                range.expand(loss);
    }
    charts_[Loss].values()->setRange(range.lower / 3, range.upper * 1.5);
}

void LossPlot::redraw() {
    if (isVisible())
        replot(rpQueuedReplot);
}

void LossPlot::showEvent(QShowEvent* /*event*/) {
    redraw();
}

void LossPlot::followPlayhead() {
    if (curves_ != document_.curves() || partial_ || viewer_.playhead().playback() == Playback::Replay)
        rebuild();
    for (const Chart& chart : charts_) {
        chart.cursor->setVisible(viewer_.playhead().frames() > 1);
        chart.cursor->point1->setCoords(viewer_.playhead().epoch(), 1);
        chart.cursor->point2->setCoords(viewer_.playhead().epoch(), 2);
    }
    redraw();
}

void LossPlot::showAllEpochs() {
    zoomed_ = false;
    charts_[Loss].epochs()->setRange(0, 1e9); // bounded to the fit's epochs as it is passed on
    redraw();
}

void LossPlot::changeEvent(QEvent* event) {
    if (event->type() != QEvent::PaletteChange)
        return;
    buildCharts(false);
    rebuild();
    followPlayhead();
}

std::optional<double> LossPlot::epochAt(QPointF position) const {
    for (const Chart& chart : charts_)
        if (curves_ && !curves_->forest.empty() && chart.rect->rect().contains(position.toPoint()))
            return chart.epochs()->pixelToCoord(position.x());
    return std::nullopt;
}

QString LossPlot::valuesAt(double epoch) const {
    const auto distance = [&](const ForestPoint& point) { return std::abs(point.mean.epoch - epoch); };
    const LossPoint& point =
        std::min_element(curves_->forest.rbegin(), curves_->forest.rend(),
                         [&](const ForestPoint& a, const ForestPoint& b) { return distance(a) < distance(b); })
            ->mean;
    std::string text = "Epoch " + countText(point.epoch) + ": loss " + roundedText(point.total(), 3);
    for (const Head head : heads)
        text += std::string(", ") + headNames[head] + " " + roundedText(point.loss[head], 3);
    return shown(text + ", " + percentText(std::round(point.exactShare * 1e5) / 1e5) + " of nodes exact");
}

std::string LossPlot::picture(Format format) {
    constexpr QSize pictureSize(1100, 340);
    redraw(); // afterwards, at the widget's own size
    return pictureBytes(format, pictureSize, [&](QPaintDevice& device) {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized);
        painter.setMode(QCPPainter::pmNonCosmetic);
        toPainter(&painter, pictureSize.width(), pictureSize.height());
    });
}

} // namespace indt::ui
