#pragma once

#include "look/theme.h"

#include <QWidget>

namespace indt::ui {

struct LegendItem {
    enum class Mark { Heading, Swatch, Hatch };
    Mark mark = Mark::Swatch;
    QString text;
    QColor colour;
    bool operator==(const LegendItem&) const = default;
};

using LegendItems = std::vector<LegendItem>;

/// Adds a heading and a swatch per name, in the colours of classes. A long list is cut short.
void addClassItems(LegendItems& items, const QString& heading, const std::vector<std::string>& names);
/// Flows the items into lines and returns their height. Without a painter it only measures.
double paintLegend(QPainter* painter, const LegendItems& items, double width, const Theme& colours);

/// Diagonal lines. Qt's own pattern brushes change with the device, and vanish from SVG.
void paintHatch(QPainter& painter, const QRectF& area, const QColor& colour);

/// The font of diagrams and charts. It is unhinted, so that a text's width scales with the zoom.
QFont diagramFont(int pixels, QFont::Weight weight = QFont::Normal);

class Legend : public QWidget {
public:
    Legend();
    void setItems(LegendItems items);
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    LegendItems items_;
};

} // namespace indt::ui
