#include "plots/size_plot.h"

#include "base/text.h"
#include "look/glossary.h"
#include "look/legend.h"
#include "look/widgets.h"
#include "plots/axis_style.h"
#include "workflow/evaluation.h"

namespace indt::ui {

SizePlot::SizePlot() {
    named(this, {"sizePlot", "Score against leaves", ""});
    setMinimumSize(200, 150);
    setMaximumHeight(340);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::NoFocus);
    xAxis->setScaleType(QCPAxis::stLogarithmic);
    xAxis->setLabel("Leaves allowed (click to pick)");
    axisRect()->setMinimumMargins({4, 4, 8, 2});
    plotLayout()->insertRow(0);
    plotLayout()->addElement(0, 0, legend);
    plotLayout()->setRowStretchFactor(0, 0.001);
    plotLayout()->setRowSpacing(0);
    legend->setFillOrder(QCPLegend::foColumnsFirst);
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setIconSize(16, 10);
    legend->setIconTextPadding(3);
    legend->setColumnSpacing(2);
    legend->setMargins({4, 3, 0, 0});
    legend->setVisible(true);
    connect(this, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
        if (const SizePoint* point = pointAt(event->position()); point != nullptr && event->button() == Qt::LeftButton)
            emit sizePicked(static_cast<int>(point->leaves));
    });
}

void SizePlot::setInduction(std::shared_ptr<const Induction> found, bool heldOut) {
    found_ = std::move(found);
    heldOut_ = heldOut;
    rebuild();
}

const SizePoint* SizePlot::pointAt(QPointF position) const {
    if (!found_ || found_->sizes.empty() || position.y() < axisRect()->top())
        return nullptr;
    return &*std::ranges::min_element(found_->sizes, {}, [&](const SizePoint& point) {
        return std::abs(xAxis->coordToPixel(static_cast<double>(point.leaves)) - position.x());
    });
}

bool SizePlot::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        rebuild();
    if (event->type() != QEvent::ToolTip)
        return QCustomPlot::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip;
    if (const SizePoint* point = pointAt(help->pos())) {
        const Task task = found_->basis->schema.task;
        tip = shown(counted(point->leaves, "leaf", "leaves") + ": " + scoreText(task, scoreOf(point->searched)) +
                    ", and CART " + scoreText(task, scoreOf(point->cart))) +
              "\nClick to search this size in full. Other sizes get only a brief search.";
    } else {
        tip = "Search: the best small tree of each size. Forest: what all its trees score together.\n\n" +
              explanationOf("CART");
    }
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

QCPGraph* SizePlot::addCurve(const QString& name, const QColor& colour, QCPScatterStyle::ScatterShape shape) {
    QCPGraph* graph = addGraph();
    graph->setName(name);
    graph->setPen(colour);
    graph->setScatterStyle({shape, 5});
    return graph;
}

void SizePlot::rebuild() {
    clearGraphs();
    setBackground(theme().canvas);
    legend->setFont(diagramFont(11));
    legend->setTextColor(theme().text);
    for (QCPAxis* axis : {xAxis, yAxis})
        applyStyle(*axis);
    replot(rpQueuedReplot);
    if (!found_)
        return;
    const Task task = found_->basis->schema.task;
    const double scale = task == Task::Regression ? 1 : 100;
    yAxis->setLabel(shown(capitalised(scoreName(task)) + (task == Task::Regression ? "" : ", %")));

    QCPGraph* searched = addCurve("Search", theme().accent, QCPScatterStyle::ssDisc);
    QCPGraph* cart = addCurve("CART", theme().faint, QCPScatterStyle::ssSquare);
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    for (const SizePoint& point : found_->sizes) {
        searched->addData(static_cast<double>(point.leaves), scale * scoreOf(point.searched));
        cart->addData(static_cast<double>(point.leaves), scale * scoreOf(point.cart));
    }
    const auto leaves = static_cast<double>(found_->size.leaves);
    const double most =
        std::max({leaves, 4.0, found_->sizes.empty() ? 0 : static_cast<double>(found_->sizes.back().leaves)});
    for (int tick = 2; tick <= most; tick *= most > 128 ? 8 : 2)
        ticks->addTick(tick, QString::number(tick));
    xAxis->setTicker(ticks);
    xAxis->setRange(std::min(leaves, 2.0) / 1.2, most * 1.2);

    if (heldOut_ && !std::isnan(found_->forest.forest)) {
        QCPGraph* forest =
            addCurve(shown("Forest of " + countText(found_->forestTrees)), theme().text, QCPScatterStyle::ssNone);
        forest->setPen(QPen(theme().text, 1, Qt::DashLine));
        for (const double end : {xAxis->range().lower, xAxis->range().upper})
            forest->addData(end, scale * found_->forest.forest);
    }
    QCPGraph* ring = addCurve({}, theme().accent, QCPScatterStyle::ssCircle);
    ring->removeFromLegend();
    ring->setScatterStyle({QCPScatterStyle::ssCircle, 13});
    ring->addData(leaves, scale * scoreOf(found_->trees.front()));
    legend->simplify();

    yAxis->rescale();
    const double margin = std::max(0.1 * yAxis->range().size(), 0.005 * scale);
    yAxis->setRange(yAxis->range().lower - margin, yAxis->range().upper + margin);
}

} // namespace indt::ui
