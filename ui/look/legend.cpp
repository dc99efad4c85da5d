#include "look/legend.h"

#include "base/text.h"
#include "look/glossary.h"
#include "look/widgets.h"

#include <QGuiApplication>
#include <QPainter>
#include <QtMath>

namespace indt::ui {
namespace {

constexpr double swatchSize = 11;

QFont legendFont() {
    return diagramFont(11);
}

double indentOf(const LegendItem& item) {
    return item.mark == LegendItem::Mark::Heading ? 0 : swatchSize + 4;
}

/// Flows the items into lines.
std::vector<QRectF> placesOf(const LegendItems& items, double width) {
    constexpr double lineHeight = 18;
    const QFontMetricsF metrics(legendFont());
    std::vector<QRectF> places;
    QPointF pen;
    for (const LegendItem& item : items) {
        const bool heading = item.mark == LegendItem::Mark::Heading;
        const double length = indentOf(item) + metrics.horizontalAdvance(item.text);
        pen.rx() += heading && pen.x() > 0 ? 10 : 0;
        if (pen.x() > 0 && pen.x() + length + (heading ? 120 : 0) > width) // a heading stays with its first items
            pen = {0, pen.y() + lineHeight};
        places.emplace_back(pen, QSizeF(length + 9, lineHeight));
        pen.rx() += length + 9;
    }
    return places;
}

} // namespace

QFont diagramFont(int pixels, QFont::Weight weight) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void paintHatch(QPainter& painter, const QRectF& area, const QColor& colour) {
    constexpr int spacing = 6;
    painter.setPen(QPen(colour, 1));
    for (int step = spacing; step < area.width() + area.height(); step += spacing) {
        const double across = std::min<double>(step, area.width());
        const double down = std::min<double>(step, area.height());
        painter.drawLine(area.topLeft() + QPointF(across, step - across), area.topLeft() + QPointF(step - down, down));
    }
}

void addClassItems(LegendItems& items, const QString& heading, const std::vector<std::string>& names) {
    constexpr std::size_t mostListed = 30;
    items.push_back({LegendItem::Mark::Heading, heading, {}, "Each value of " + heading + " has a colour."});
    for (std::size_t label = 0; label < std::min(names.size(), mostListed); ++label)
        items.push_back({LegendItem::Mark::Swatch, shown(shortened(names[label], 24)), classColour(label),
                         heading + ": " + shown(names[label])});
    if (names.size() > mostListed)
        items.push_back({LegendItem::Mark::Heading, "and " + shown(countText(names.size() - mostListed)) + " more"});
}

double legendHeight(const LegendItems& items, double width) {
    return items.empty() ? 0 : placesOf(items, width).back().bottom();
}

void paintLegend(QPainter& painter, const LegendItems& items, double width, const Theme& colours) {
    const std::vector<QRectF> places = placesOf(items, width);
    painter.setFont(legendFont());
    for (std::size_t at = 0; at < items.size(); ++at) {
        const LegendItem& item = items[at];
        const bool heading = item.mark == LegendItem::Mark::Heading;
        painter.setPen(heading ? colours.faint : colours.text);
        painter.drawText(places[at].topLeft() + QPointF(indentOf(item), 13), item.text);
        if (heading)
            continue;
        const QRectF mark(places[at].topLeft() + QPointF(0.5, 3.5), QSizeF(swatchSize, swatchSize));
        painter.setPen(colours.edge);
        painter.setBrush(item.mark == LegendItem::Mark::Hatch ? colours.card : item.colour);
        painter.drawRoundedRect(mark, 2, 2);
        if (item.mark == LegendItem::Mark::Hatch)
            paintHatch(painter, mark, colours.faint);
    }
}

Legend::Legend() {
    setAccessibleName("Legend");
    explainOnHover(*this, [this](QPoint position) { return meaningAt(position); });
}

void Legend::setItems(LegendItems items) {
    if (items == items_)
        return;
    items_ = std::move(items);
    QStringList texts;
    for (const LegendItem& item : items_)
        texts << item.text;
    setAccessibleDescription(texts.join(", "));
    if (isVisible())
        fitHeight();
    update();
}

QString Legend::meaningAt(QPoint position) const {
    const std::vector<QRectF> places = placesOf(items_, width());
    QString heading;
    for (std::size_t at = 0; at < items_.size(); ++at) {
        const LegendItem& item = items_[at];
        if (item.mark != LegendItem::Mark::Swatch)
            heading = item.text;
        if (!places[at].contains(position))
            continue;
        const QString own = item.meaning.isEmpty() ? explanationOf(item.text) : item.meaning;
        return own.isEmpty() ? explanationOf(heading) : own;
    }
    return {};
}

/// A height for the width would not count towards the window's least size, and the legend could then overlap its
/// neighbour.
void Legend::fitHeight() {
    setFixedHeight(qCeil(legendHeight(items_, width())));
}

void Legend::resizeEvent(QResizeEvent* /*event*/) {
    fitHeight();
}

void Legend::showEvent(QShowEvent* /*event*/) {
    fitHeight();
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend(painter, items_, width(), theme());
}

} // namespace indt::ui
