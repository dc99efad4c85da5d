#include "plots/plot.h"

#include "look/glossary.h"
#include "look/picture_file.h"

#include <QMouseEvent>
#include <QPainter>

namespace indt::ui {

std::string figureOf(const Plot& plot, Format format, double centimetres) {
    const QSizeF size(unitsIn(centimetres), std::ceil(plot.figureHeight(unitsIn(centimetres))));
    return pictureBytes(format, size, Medium::Paper, [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        plot.paint(painter, size, paperTheme());
    });
}

PlotView::PlotView() {
    setMouseTracking(true);
    setMinimumWidth(260);
    explainOnHover(*this, [this](QPoint position) { return spotAt(position).tip; });
}

void PlotView::setPlot(std::shared_ptr<const Plot> plot) {
    plot_ = std::move(plot);
    setMinimumHeight(plot_ ? qCeil(plot_->leastHeight()) : 0);
    setAccessibleDescription(plot_ ? plot_->description() : "");
    update();
    emit plotChanged();
}

Plot::Spot PlotView::spotAt(QPointF position) const {
    return plot_ ? plot_->spotAt(position, size()) : Plot::Spot();
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    if (plot_)
        plot_->paint(painter, size(), theme());
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    const Plot::Spot spot = spotAt(event->position());
    setCursor(spot.row || spot.feature ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const Plot::Spot spot = spotAt(event->position());
    if (spot.row)
        emit rowClicked(*spot.row);
    else if (spot.feature)
        emit featureClicked(*spot.feature);
}

} // namespace indt::ui
