#pragma once

#include "look/theme.h"
#include "workflow/explaining.h"

#include <QPainter>

// What the plots of an explanation share.
namespace indt::ui {

constexpr double textLine = 16;
constexpr double plotMargin = 8;
/// Of a horizontal axis: its numbers and its title.
constexpr double axisHeight = 2 * textLine + 6;

/// From values to places along one direction.
struct Ruler {
    double low = 0;
    double high = 1;
    double from = 0;
    double to = 1;
    ValueStyle style;

    double placeOf(double value) const { return from + (to - from) * ((value / 2 - low / 2) / (high / 2 - low / 2)); }
    double valueAt(double place) const { return std::lerp(low, high, (place - from) / (to - from)); }
    /// Round values about so far apart, with their texts.
    std::vector<std::pair<double, QString>> ticks(double spacing) const;
};

/// The least range that holds all that it has been given.
struct Extent {
    double low = infinity;
    double high = -infinity;

    void take(double value);
    /// With so much room at either end. It has some length even if all the values are equal.
    Ruler ruler(double from, double to, double room, const ValueStyle& style = {}) const;
};

/// How to write a model's output on an axis.
ValueStyle outputStyleOf(const ExplainedModel& model);

QFont plotFont(QFont::Weight weight = QFont::Normal);
double widthOfText(const QString& text, QFont::Weight weight = QFont::Normal);
/// One line, cut short if it does not fit.
void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour,
               Qt::Alignment alignment = Qt::AlignLeft, QFont::Weight weight = QFont::Normal);
/// Faint lines up through the plot, and numbers below it.
void paintTicksBelow(QPainter& painter, const Ruler& ruler, const QRectF& plot, const Theme& colours);

/// Side by side, one for each model.
std::vector<QRectF> panelsIn(const QRectF& area, std::size_t count);
/// Above a panel of that model.
void paintSideTitle(QPainter& painter, Side side, const QRectF& panel, const Theme& colours);

QColor colourOfLow();
QColor colourOfHigh();
/// By the category's place in frequency. The rarer ones share a colour.
QColor colourOfCategory(double place, const Theme& colours);

} // namespace indt::ui
