#include "look/legend.h"

#include "base/text.h"
#include "look/widgets.h"

#include <QGuiApplication>
#include <QPainter>

namespace indt::ui {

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
    items.push_back({LegendItem::Mark::Heading, heading});
    for (std::size_t label = 0; label < std::min(names.size(), mostListed); ++label)
        items.push_back({LegendItem::Mark::Swatch, shown(shortened(names[label], 24)), classColour(label)});
    if (names.size() > mostListed)
        items.push_back({LegendItem::Mark::Heading, "and " + shown(countText(names.size() - mostListed)) + " more"});
}

double paintLegend(QPainter* painter, const LegendItems& items, double width, const Theme& colours) {
    constexpr double lineHeight = 18;
    constexpr double swatch = 11;
    const QFont font = diagramFont(11);
    const QFontMetricsF metrics(font);
    QPointF pen;
    for (const LegendItem& item : items) {
        const bool heading = item.mark == LegendItem::Mark::Heading;
        const double indent = heading ? 0 : swatch + 4;
        const double length = indent + metrics.horizontalAdvance(item.text);
        pen.rx() += heading && pen.x() > 0 ? 10 : 0;
        if (pen.x() > 0 && pen.x() + length + (heading ? 120 : 0) > width) // a heading stays with its first items
            pen = {0, pen.y() + lineHeight};
        if (painter != nullptr) {
            painter->setFont(font);
            painter->setPen(heading ? colours.faint : colours.text);
            painter->drawText(pen + QPointF(indent, 13), item.text);
            painter->setPen(colours.edge);
            painter->setBrush(item.mark == LegendItem::Mark::Hatch ? colours.card : item.colour);
            const QRectF mark(pen.x() + 0.5, pen.y() + 3.5, swatch, swatch);
            if (!heading)
                painter->drawRoundedRect(mark, 2, 2);
            if (item.mark == LegendItem::Mark::Hatch)
                paintHatch(*painter, mark, colours.faint);
        }
        pen.rx() += length + 9;
    }
    return items.empty() ? 0 : pen.y() + lineHeight;
}

Legend::Legend() {
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAccessibleName("Legend");
}

void Legend::setItems(LegendItems items) {
    if (items == items_)
        return;
    items_ = std::move(items);
    QStringList texts;
    for (const LegendItem& item : items_)
        texts << item.text;
    setAccessibleDescription(texts.join(", "));
    updateGeometry();
    update();
}

int Legend::heightForWidth(int width) const {
    return static_cast<int>(paintLegend(nullptr, items_, width, theme()));
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend(&painter, items_, width(), theme());
}

} // namespace indt::ui
