#include "plots/chart_view.h"

#include "look/glossary.h"
#include "look/legend.h"
#include "look/picture_file.h"
#include "plots/axis_style.h"

namespace indt::ui {
namespace {

QCPAxis& across(const QCPAxisRect& panel) {
    return *panel.axis(QCPAxis::atBottom);
}

QCPAxis& upright(const QCPAxisRect& panel) {
    return *panel.axis(QCPAxis::atLeft);
}

/// Powers of ten, and their doubles and halves where those would be too few.
class LogTicker : public QCPAxisTickerLog {
protected:
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        if (range.lower <= 0 || range.upper > 200 * range.lower)
            return QCPAxisTickerLog::createTickVector(step, range);
        QVector<double> ticks;
        const double first = std::pow(10, std::floor(std::log10(range.lower)));
        for (const double decade : {1, 10, 100, 1'000})
            ticks << first * decade << 2 * first * decade << 5 * first * decade;
        return ticks;
    }
};

void setScale(QCPAxis& axis, Chart::Scale scale) {
    const bool logarithmic = scale == Chart::Scale::Logarithmic;
    axis.setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setTicker(logarithmic ? QSharedPointer<LogTicker>::create() : QSharedPointer<QCPAxisTicker>::create());
    axis.setNumberFormat("gb");
}

void setTicks(QCPAxis& axis, const Chart& chart, int count) {
    if (!chart.ticks.empty()) {
        const auto named = QSharedPointer<QCPAxisTickerText>::create();
        for (const auto& [place, text] : chart.ticks)
            named->addTick(place, text);
        axis.setTicker(named);
    } else if (chart.scale == Chart::Scale::Linear) {
        const auto whole = QSharedPointer<QCPAxisTickerFixed>::create();
        whole->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        whole->setTickCount(count);
        axis.setTicker(whole);
    }
}

QCPGraph* plotOn(QCPAxisRect& panel, const std::vector<QPointF>& points) {
    QCPGraph* graph = panel.parentPlot()->addGraph(&across(panel), &upright(panel));
    const auto allows = [](const QCPAxis& axis, double value) { // a network without nodes has the loss 0
        return axis.scaleType() == QCPAxis::stLinear || value > 0;
    };
    graph->setName({});
    graph->setAdaptiveSampling(points.size() > 2 * plottedPoints); // it makes a steep line look broken
    QVector<QCPGraphData> data;
    for (const QPointF& point : points)
        if (allows(across(panel), point.x()))
            data.push_back({point.x(), allows(upright(panel), point.y()) ? point.y() : qQNaN()});
    graph->data()->set(data, true);
    return graph;
}

/// Series of one colour differ in their dashes, and so must their dots, which may stand without a line.
QCPScatterStyle markOf(const Chart::Series& series) {
    const QColor colour = series.pen.color();
    if (series.mark == Chart::Mark::Triangle)
        return {QCPScatterStyle::ssTriangleInverted, colour, colour, 8};
    if (series.mark == Chart::Mark::Ring)
        return {QCPScatterStyle::ssCircle, colour, 13};
    switch (series.pen.style()) {
    case Qt::DashLine: return {QCPScatterStyle::ssSquare, colour, 7};
    case Qt::DotLine: return {QCPScatterStyle::ssDiamond, colour, 8};
    case Qt::DashDotLine: return {QCPScatterStyle::ssCross, colour, 7};
    default: return {QCPScatterStyle::ssCircle, colour, colour, 5};
    }
}

void fitToSeries(QCPAxis& axis) {
    const bool logarithmic = axis.scaleType() == QCPAxis::stLogarithmic;
    axis.setRange(logarithmic ? 0.1 : 0, 1);
    axis.rescale();
    axis.scaleRange(1.15);
    if (const QCPRange range = axis.range(); logarithmic && range.upper < 5 * range.lower) // or it may have no tick
        axis.setRange(range.lower / 2, range.upper * 2);
}

} // namespace

ChartView::ChartView(Legend legend) : legendPlace_(legend) {
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    setAutoAddPlottableToLegend(false);
    setNotAntialiasedElements(QCP::aeFills);
    setFocusPolicy(Qt::NoFocus);
    setMinimumSize(200, 90);
    explainOnHover(*this, [this](QPoint position) { return meaningAt(position); });
    connect(this, &QCustomPlot::mouseWheel, this, [this] { zoomed_ = true; });
    connect(this, &QCustomPlot::mouseDoubleClick, this, &ChartView::showWhole);
    connect(this, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        if (const auto x = xAt(event->position()))
            emit pointedAt(*x);
    });
    connect(this, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
        if (const auto x = xAt(event->position()); x && !mMouseHasMoved)
            emit clickedAt(*x);
    });
}

void ChartView::pickByDragging() {
    setInteractions({});
    setCursor(Qt::SizeHorCursor);
    const auto pick = [this](const QMouseEvent* event) {
        if (event->buttons().testFlag(Qt::LeftButton) && !panels_.empty())
            emit draggedTo(across(*panels_.front()).pixelToCoord(event->position().x()));
    };
    connect(this, &QCustomPlot::mousePress, this, pick);
    connect(this, &QCustomPlot::mouseMove, this, pick);
    connect(this, &QCustomPlot::mouseRelease, this, &ChartView::dragEnded);
}

void ChartView::setChart(ChartMaker maker, Zoom zoom) {
    maker_ = std::move(maker);
    zoomed_ &= zoom == Zoom::Keep;
    redraw();
}

void ChartView::redraw() {
    behind_ = !isVisible();
    if (behind_ || !maker_)
        return;
    drawChart(maker_(theme()), theme());
    setCursorAt(cursor_);
}

void ChartView::setCursorAt(std::optional<double> x) {
    cursor_ = x;
    for (QCPItemStraightLine* line : cursors_) {
        line->setVisible(x.has_value());
        line->point1->setCoords(x.value_or(1), 1);
        line->point2->setCoords(x.value_or(1), 2);
    }
    if (isVisible())
        replot(rpQueuedReplot);
}

void ChartView::layOutPanels(std::size_t count) {
    clearItems();
    cursors_.clear();
    panels_.clear();
    plotLayout()->clear();
    auto* grid = new QCPLayoutGrid;
    plotLayout()->addElement(0, 0, grid);
    QCPMarginGroup* aligned = stacked_ ? new QCPMarginGroup(this) : nullptr;
    for (int at = 0; at < static_cast<int>(count); ++at) {
        QCPAxisRect* panel = panels_.emplace_back(new QCPAxisRect(this));
        grid->addElement(stacked_ ? at : 0, stacked_ ? 0 : at, panel);
        panel->setMarginGroup(QCP::msLeft, aligned);
        panel->setRangeDrag(Qt::Horizontal);
        panel->setRangeZoom(Qt::Horizontal);
        panel->setMinimumMargins({6, 8, 14, 4});
        QCPItemStraightLine* line = cursors_.emplace_back(new QCPItemStraightLine(this));
        line->setClipAxisRect(panel);
        line->setVisible(false);
        for (QCPItemPosition* position : line->positions())
            position->setAxes(&across(*panel), &upright(*panel));
        for (QCPAxis* axis : {&across(*panel), &upright(*panel)}) {
            axis->setLayer("axes");
            axis->grid()->setLayer("grid");
        }
        connect(&across(*panel), qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
                [this](const QCPRange& range) {
                    for (const QCPAxisRect* other : panels_)
                        across(*other).setRange(range.bounded(whole_.lower, whole_.upper));
                });
    }
    legend = nullptr;
    if (legendPlace_ == Legend::None)
        return;
    legend = new QCPLegend;
    const bool below = legendPlace_ == Legend::Below;
    plotLayout()->addElement(below ? 1 : 0, below ? 0 : 1, legend);
    if (below)
        plotLayout()->setRowStretchFactor(1, 0.001);
    else
        plotLayout()->setColumnStretchFactor(1, 0.001);
    legend->setFont(diagramFont(11));
    legend->setBrush(Qt::NoBrush);
    legend->setBorderPen(Qt::NoPen);
    legend->setIconSize(18, below ? 16 : 10); // which also keeps descenders from being cut
    legend->setRowSpacing(0);
}

void ChartView::drawSeries(const Chart::Series& series, QCPAxisRect& panel) {
    QCPGraph* graph = plotOn(panel, series.points);
    graph->setName(series.name);
    graph->setProperty("meaning", series.meaning.isEmpty() ? explanationOf(series.name) : series.meaning);
    graph->setPen(series.pen);
    graph->setLineStyle(series.joined ? QCPGraph::lsLine : QCPGraph::lsNone);
    if (series.mark != Chart::Mark::None)
        graph->setScatterStyle(markOf(series));
    if (!series.floor.empty()) {
        QCPGraph* floor = plotOn(panel, series.floor);
        floor->setPen(Qt::NoPen);
        graph->setPen(Qt::NoPen);
        graph->setBrush(series.pen.color());
        graph->setChannelFillGraph(floor);
    }
    if (!series.deviations.empty()) {
        const bool logarithmic = upright(panel).scaleType() == QCPAxis::stLogarithmic;
        auto* bars = new QCPErrorBars(&across(panel), &upright(panel));
        bars->setDataPlottable(graph);
        bars->setPen(series.pen.color());
        bars->setSymbolGap(0);
        for (std::size_t at = 0; at < series.deviations.size(); ++at) {
            const double deviation = series.deviations[at];
            bars->addData(logarithmic ? std::min(deviation, 0.9 * series.points[at].y()) : deviation, deviation);
        }
    }
    if (legend != nullptr && !series.name.isEmpty())
        graph->addToLegend(legend);
}

void ChartView::drawPanel(const Chart& chart, std::size_t panel, const Theme& colours) {
    const Chart::Panel& wanted = chart.panels[panel];
    QCPAxisRect& rect = *panels_[panel];
    if (!stacked_)
        static_cast<QCPLayoutGrid*>(rect.layout())->setColumnStretchFactor(static_cast<int>(panel), wanted.stretch);
    setTicks(across(rect), chart, stacked_ || wanted.stretch > 1 || chart.panels.size() == 1 ? 4 : 2);
    setScale(upright(rect), wanted.scale);
    across(rect).setLabel(chart.title);
    upright(rect).setLabel(wanted.title);
    for (QCPAxis* axis : {&across(rect), &upright(rect)})
        applyStyle(*axis, colours);
    cursors_[panel]->setPen(colours.accent);
    for (const Chart::Series& series : wanted.series)
        drawSeries(series, rect);
    if (wanted.range)
        upright(rect).setRange(wanted.range->first, wanted.range->second);
    else
        fitToSeries(upright(rect));
}

void ChartView::drawChart(const Chart& chart, const Theme& colours) {
    clearPlottables();
    if (chart.panels.size() != panels_.size())
        layOutPanels(chart.panels.size());
    setBackground(colours.canvas);
    if (legend != nullptr)
        legend->setTextColor(colours.text);
    whole_ = {chart.range.first, chart.range.second};
    for (const QCPAxisRect* panel : panels_) {
        const QSignalBlocker quiet(across(*panel)); // the panels must not follow each other across two scales
        setScale(across(*panel), chart.scale);
        if (!zoomed_)
            across(*panel).setRange(whole_);
    }
    for (std::size_t panel = 0; panel < panels_.size(); ++panel)
        drawPanel(chart, panel, colours);
    wrapLegend();
    spaceTicks();
}

void ChartView::spaceTicks() {
    constexpr int marginsWidth = 80;
    for (const QCPAxisRect* panel : panels_) {
        upright(*panel).ticker()->setTickCount(std::clamp(height() / 45, 2, 5));
        int needed = 0;
        if (const auto names = across(*panel).ticker().dynamicCast<QCPAxisTickerText>())
            for (const QString& name : names->ticks())
                needed = std::max(needed, QFontMetrics(across(*panel).tickLabelFont()).horizontalAdvance(name) *
                                              static_cast<int>(names->ticks().size()));
        across(*panel).setTickLabelRotation(needed > width() - marginsWidth ? -35 : 0);
    }
}

void ChartView::wrapLegend() {
    if (legend == nullptr)
        return;
    QSize largest(1, 1);
    for (const QCPLayoutElement* entry : legend->elements(false))
        if (entry != nullptr)
            largest = largest.expandedTo(entry->minimumOuterSizeHint());
    const QSize room = size().shrunkBy(legend->margins());
    const bool below = legendPlace_ == Legend::Below;
    const int columns = room.width() / (largest.width() + legend->columnSpacing());
    legend->setWrap(std::max(1, below ? columns : room.height() / largest.height()));
    legend->setFillOrder(below ? QCPLegend::foColumnsFirst : QCPLegend::foRowsFirst);
    legend->expandTo(1, 1); // one without cells would allow the panels no more room than its margins
}

void ChartView::resizeEvent(QResizeEvent* event) {
    wrapLegend();
    spaceTicks();
    QCustomPlot::resizeEvent(event);
}

void ChartView::showWhole() {
    zoomed_ = false;
    redraw();
}

void ChartView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        redraw();
}

void ChartView::showEvent(QShowEvent* /*event*/) {
    if (behind_)
        redraw();
    replot(rpQueuedReplot);
}

QString ChartView::meaningAt(QPoint position) const {
    for (int at = 0; legend != nullptr && at < legend->itemCount(); ++at)
        if (auto* entry = qobject_cast<QCPPlottableLegendItem*>(legend->item(at));
            entry != nullptr && entry->outerRect().contains(position))
            return entry->plottable()->property("meaning").toString();
    for (const QCPAxisRect* panel : panels_)
        if (panel->outerRect().contains(position) && !panel->rect().contains(position))
            return explanationOf((position.y() > panel->bottom() ? across(*panel) : upright(*panel)).label());
    return {};
}

std::optional<double> ChartView::xAt(QPointF position) const {
    for (const QCPAxisRect* panel : panels_)
        if (panel->rect().contains(position.toPoint()))
            return across(*panel).pixelToCoord(position.x());
    return std::nullopt;
}

std::string ChartView::figure(const ChartMaker& maker, Format format, double centimetres) {
    constexpr int leastPanelWidth = 190;
    const Theme colours = paperTheme();
    const Chart chart = maker(colours);
    const int width = qRound(unitsIn(centimetres));
    const auto panels = static_cast<int>(chart.panels.size());
    ChartView view(Legend::Below);
    view.stacked_ = width < panels * leastPanelWidth;
    view.setMinimumSize(0, 0);
    view.resize(width, width);
    view.drawChart(chart, colours);
    const int panelHeight = std::max(150, width * (panels == 1 || view.stacked_ ? 55 : 36) / 100);
    const int height = panelHeight * (view.stacked_ ? panels : 1) + view.legend->minimumOuterSizeHint().height();
    return pictureBytes(format, QSizeF(unitsIn(centimetres), height), Medium::Paper, [&](QPaintDevice& device) {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized);
        painter.setMode(QCPPainter::pmNonCosmetic);
        view.toPainter(&painter, width, height);
    });
}

} // namespace indt::ui
