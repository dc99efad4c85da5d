#pragma once

#include "look/theme.h"

#include <QPen>

#include <functional>
#include <optional>
#include <vector>

namespace indt::ui {

/// What to plot, for the screen and for a figure alike: panels that share their horizontal axis.
struct Chart {
    enum class Scale { Linear, Logarithmic };
    enum class Mark { None, Dot, Triangle, Ring };

    struct Series {
        QString name; ///< without one it is not in the legend
        QPen pen;     ///< no wider than 1 px, which is many times faster
        std::vector<QPointF> points;
        Mark mark = Mark::None;
        bool joined = true;
        std::vector<double> deviations; ///< error bars, if there is one per point
        std::vector<QPointF> floor;     ///< makes it a band down to these points, in the pen's colour
        QString meaning;                ///< shown when its entry in the legend is pointed at
    };

    struct Panel {
        QString title;
        Scale scale = Scale::Linear;
        std::optional<std::pair<double, double>> range; ///< by default that of the series
        std::vector<Series> series;
        double stretch = 1;
    };

    QString title = "epoch";
    Scale scale = Scale::Linear;
    std::pair<double, double> range{0, 1};
    std::vector<std::pair<double, QString>> ticks; ///< by default whole numbers
    std::vector<Panel> panels;
};

/// A figure is light whatever the window's palette, so a chart is made for a theme.
using ChartMaker = std::function<Chart(const Theme&)>;

} // namespace indt::ui
