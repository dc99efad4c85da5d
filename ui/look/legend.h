#pragma once

#include "look/theme.h"

#include <QWidget>

namespace indt::ui {

struct LegendItem {
    enum class Mark { Heading, Swatch, Hatch };
    Mark mark = Mark::Swatch;
    QString text;
    QColor colour;
    QString meaning; ///< by default, that of its terms and its heading's
    bool operator==(const LegendItem&) const = default;
};

using LegendItems = std::vector<LegendItem>;

/// Adds a heading and a swatch per name, in the colours of classes. A long list is cut short.
void addClassItems(LegendItems& items, const QString& heading, const std::vector<std::string>& names);
/// The items flow into lines of that width.
double legendHeight(const LegendItems& items, double width);
void paintLegend(QPainter& painter, const LegendItems& items, double width, const Theme& colours);

/// Diagonal lines. Qt's own pattern brushes change with the device, and vanish from SVG.
void paintHatch(QPainter& painter, const QRectF& area, const QColor& colour);

/// The font of diagrams and charts. It is unhinted, so that a text's width scales with the zoom.
QFont diagramFont(int pixels, QFont::Weight weight = QFont::Normal);

class Legend : public QWidget {
public:
    Legend();
    void setItems(LegendItems items);
    /// Of the item that lies there.
    QString meaningAt(QPoint position) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void fitHeight();

    LegendItems items_;
};

} // namespace indt::ui
