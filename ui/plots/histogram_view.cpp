#include "plots/histogram_view.h"

#include "base/text.h"
#include "look/legend.h"
#include "look/widgets.h"

#include <QPainter>

#include <numeric>

namespace indt::ui {

HistogramView::HistogramView() {
    named(this, {"histogram", "Histogram of the node's rows", ""});
    setMinimumSize(220, 110);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void HistogramView::setDetails(std::shared_ptr<const NodeDetails> details) {
    details_ = std::move(details);
    if (details_) {
        const Histogram& histogram = details_->histogram;
        std::string caption = countedRows(histogram.rows, details_->pair->scope);
        if (histogram.missing > 0)
            caption += ", " + countText(histogram.missing) + " missing";
        if (histogram.between > 0)
            caption += ", " + countText(histogram.between) + " between the two tests";
        setAccessibleDescription(shown(details_->pair->schema().features[histogram.feature].name + ": " + caption));
        setToolTip(plainTip(accessibleDescription()));
    }
    update();
}

QRectF HistogramView::plotArea() const {
    return QRectF(rect()).adjusted(8, 38, -8, -20);
}

double HistogramView::xOf(double value) const {
    const Histogram& histogram = details_->histogram;
    return plotArea().left() +
           plotArea().width() * ((value / 2 - histogram.low / 2) / (histogram.high / 2 - histogram.low / 2));
}

void HistogramView::paintBars(QPainter& painter) const {
    const auto& bars = details_->histogram.bars;
    std::size_t tallest = 1;
    for (const auto& bar : bars)
        tallest = std::max(tallest, std::accumulate(bar.begin(), bar.end(), std::size_t{0}));
    const QRectF area = plotArea();
    const double pitch = area.width() / static_cast<double>(bars.size());
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        double top = area.bottom();
        for (std::size_t label = 0; label < bars[bar].size(); ++label) {
            const double height = area.height() * static_cast<double>(bars[bar][label]) / static_cast<double>(tallest);
            top -= height;
            painter.fillRect(QRectF(area.left() + pitch * static_cast<double>(bar) + 0.5, top, pitch - 1, height),
                             classColour(label));
        }
    }
}

void HistogramView::paintMarks(QPainter& painter) const {
    const auto& marks = details_->histogram.marks;
    const QRectF area = plotArea();
    const bool differ = marks[Original] != marks[Reconstructed];
    if (marks[Original] && marks[Reconstructed] && differ && details_->histogram.categories.empty()) {
        QColor shade = theme().errors[3];
        shade.setAlpha(90);
        painter.fillRect(
            QRectF(QPointF(xOf(*marks[Original]), area.top()), QPointF(xOf(*marks[Reconstructed]), area.bottom()))
                .normalized(),
            shade);
    }
    double labelLeft = area.left();
    for (const Side side : sides) {
        if (!marks[side] || (side == Reconstructed && !differ))
            continue;
        const QPen pen(side == Original ? theme().text : theme().errors[4], 2,
                       side == Original ? Qt::SolidLine : Qt::DotLine);
        painter.setPen(pen);
        painter.drawLine(QLineF(xOf(*marks[side]), area.top(), xOf(*marks[side]), area.bottom()));
        painter.drawLine(QLineF(labelLeft, 27, labelLeft + 14, 27));
        const QString label = differ ? shown(details_->pair->titles[side]) : "the test";
        painter.drawText(QPointF(labelLeft + 19, 31), label);
        labelLeft += painter.fontMetrics().horizontalAdvance(label) + 32;
    }
}

void HistogramView::paintLabels(QPainter& painter) const {
    const Histogram& histogram = details_->histogram;
    const QRectF below(plotArea().bottomLeft() + QPointF(0, 2), QSizeF(plotArea().width(), 16));
    painter.setPen(theme().faint);
    if (histogram.categories.empty()) {
        const ValueStyle& style = details_->pair->schema().features[histogram.feature].style;
        painter.drawText(below, Qt::AlignLeft, shown(valueText(histogram.low, style, shortDigits)));
        if (style.unit != Unit::Timestamp) // three of those do not fit
            painter.drawText(below, Qt::AlignHCenter,
                             shown(valueText(std::midpoint(histogram.low, histogram.high), style, 4)));
        painter.drawText(below, Qt::AlignRight, shown(valueText(histogram.high, style, shortDigits)));
    }
    QRectF cell(below.topLeft(), QSizeF(below.width() / histogram.high, below.height()));
    for (const std::string& category : histogram.categories) {
        painter.drawText(
            cell, Qt::AlignHCenter,
            painter.fontMetrics().elidedText(shown(category), Qt::ElideRight, static_cast<int>(cell.width()) - 2));
        cell.translate(cell.width(), 0);
    }
}

void HistogramView::paintEvent(QPaintEvent* /*event*/) {
    if (!details_)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), theme().canvas);
    painter.setPen(theme().text);
    painter.setFont(diagramFont(12, QFont::Bold));
    painter.drawText(QPointF(8, 15),
                     painter.fontMetrics().elidedText(accessibleDescription(), Qt::ElideMiddle, width() - 16));
    painter.setFont(diagramFont(11));
    paintBars(painter);
    paintMarks(painter);
    paintLabels(painter);
}

} // namespace indt::ui
