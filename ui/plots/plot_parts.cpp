#include "plots/plot_parts.h"

#include "look/legend.h"
#include "look/widgets.h"

#include <qcustomplot.h>

namespace indt::ui {

std::vector<std::pair<double, QString>> Ruler::ticks(double spacing) const {
    constexpr int tickDigits = 12; // too few to show the rounding of a multiple
    QCPAxisTicker numbers;
    QCPAxisTickerDateTime dates;
    dates.setDateTimeSpec(Qt::UTC);
    const bool inCalendar = style.isTime() && std::max(-low, high) < 6e10;
    const double widest =
        std::max(widthOfText(shown(valueText(low, style, 4))), widthOfText(shown(valueText(high, style, 4))));
    const double apart = from < to ? std::max(spacing, 1.5 * widest) : spacing;
    QCPAxisTicker& ticker = inCalendar ? dates : numbers;
    if (!QCPRange::validRange(low, high))
        return {};
    QVector<double> values;
    const int wanted = std::max(2, static_cast<int>(std::abs(to - from) / apart));
    const auto isWithin = [&](double value) { return value >= low && value <= high; };
    // One number alone gives no scale.
    for (int count = wanted; count < wanted + 4 && std::ranges::count_if(values, isWithin) < 2; ++count) {
        ticker.setTickCount(count);
        ticker.generate({low, high}, QLocale::c(), 'g', 6, values, nullptr, nullptr);
    }
    std::vector<std::pair<double, QString>> found;
    for (double value : values) {
        value = std::abs(value) < 1e-9 * (high - low) ? 0 : value;
        QString text = shown(valueText(value, style, style.isTime() ? shortDigits : tickDigits));
        if (isWithin(value) && (found.empty() || found.back().second != text))
            found.emplace_back(value, text.startsWith('-') ? text.replace(0, 1, "−") : text);
    }
    return found;
}

void Extent::take(double value) {
    if (std::isfinite(value)) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
}

Ruler Extent::ruler(double from, double to, double room, const ValueStyle& style) const {
    if (low > high)
        return {0, 1, from, to, style};
    const double length = std::max(std::abs(to - from), 1.0);
    const double share = std::min(room / length, 0.3);
    const bool flat = high - low <= 1e-12 * std::abs(high);
    const double more = flat ? std::max(std::abs(high) / 100, 0.1) : (high - low) * share / (1 - 2 * share);
    return {low - more, high + more, from, to, style};
}

ValueStyle outputStyleOf(const ExplainedModel& model) {
    return model.unit() == OutputUnit::Target ? model.schema().targetStyle : ValueStyle();
}

QFont plotFont(QFont::Weight weight) {
    return diagramFont(11, weight);
}

double widthOfText(const QString& text, QFont::Weight weight) {
    return std::ceil(QFontMetricsF(plotFont(weight)).horizontalAdvance(text)) + 1;
}

void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour, Qt::Alignment alignment,
               QFont::Weight weight) {
    painter.setFont(plotFont(weight));
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip,
                     QFontMetricsF(plotFont(weight)).elidedText(text, Qt::ElideMiddle, box.width()));
}

void paintTicksBelow(QPainter& painter, const Ruler& ruler, const QRectF& plot, const Theme& colours) {
    double taken = plot.left() - 30;
    for (const auto& [value, text] : ruler.ticks(65)) {
        const double x = ruler.placeOf(value);
        painter.setPen(QPen(mixed(colours.line, colours.canvas, 0.5), 1));
        painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
        const QRectF box(x - widthOfText(text) / 2, plot.bottom() + 2, widthOfText(text), textLine);
        if (box.left() < taken || box.right() > plot.right() + plotMargin)
            continue;
        paintText(painter, box, text, colours.faint, Qt::AlignHCenter);
        taken = box.right() + 6;
    }
    painter.setPen(QPen(colours.edge, 1));
    painter.drawLine(plot.bottomLeft(), plot.bottomRight());
}

std::vector<QRectF> panelsIn(const QRectF& area, std::size_t count) {
    constexpr double gap = 18;
    const double width = (area.width() + gap) / static_cast<double>(count) - gap;
    std::vector<QRectF> panels;
    for (std::size_t at = 0; at < count; ++at)
        panels.emplace_back(area.left() + static_cast<double>(at) * (width + gap), area.top(), width, area.height());
    return panels;
}

void paintSideTitle(QPainter& painter, Side side, const QRectF& panel, const Theme& colours) {
    const bool hasRoom = panel.width() >= widthOfText("Reconstruction", QFont::Bold);
    const char* title = side == Original ? "Original" : hasRoom ? "Reconstruction" : "Decoded";
    paintText(painter, {panel.left(), panel.top() - textLine, panel.width(), textLine}, title, colours.text,
              Qt::AlignHCenter, QFont::Bold);
}

QColor colourOfLow() {
    return classColour(0);
}

QColor colourOfHigh() {
    return classColour(1);
}

QColor colourOfCategory(double place, const Theme& colours) {
    // None is near the blue or the orange of numbers.
    constexpr std::array<QRgb, 4> commonest{0x009e73, 0xcc79a7, 0x7d54c9, 0xc0392b};
    return place < commonest.size() ? QColor(commonest[static_cast<std::size_t>(place)]) : colours.edge;
}

} // namespace indt::ui
