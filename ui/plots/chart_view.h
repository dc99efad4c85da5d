#pragma once

#include "formats/export.h"
#include "plots/chart.h"

#include <qcustomplot.h>

namespace indt::ui {

/// Shows a chart. Dragging and the wheel move all its panels together, and a double click shows the whole again.
class ChartView : public QCustomPlot {
    Q_OBJECT

public:
    enum class Legend { None, Beside, Below };
    enum class Zoom { Reset, Keep };

    explicit ChartView(Legend legend);

    void setChart(ChartMaker maker, Zoom zoom = Zoom::Reset);
    const ChartMaker& chart() const { return maker_; }
    /// A vertical line, which is no part of the chart.
    void setCursorAt(std::optional<double> x);

    /// From now on the mouse picks a place along the chart, and neither pans nor zooms.
    void pickByDragging();

    /// The bytes of a picture file, with text at the size of a paper's captions. Needs the GUI thread.
    static std::string figure(const ChartMaker& maker, Format format, double centimetres);

signals:
    void pointedAt(double x);
    void clickedAt(double x);
    void draggedTo(double x);
    void dragEnded();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void layOutPanels(std::size_t count);
    void drawChart(const Chart& chart, const Theme& colours);
    void drawPanel(const Chart& chart, std::size_t panel, const Theme& colours);
    void drawSeries(const Chart::Series& series, QCPAxisRect& panel);
    void wrapLegend();
    void spaceTicks();
    void showWhole();
    void redraw();
    /// Of the legend's entry, or the axis, that lies there.
    QString meaningAt(QPoint position) const;
    std::optional<double> xAt(QPointF position) const;

    Legend legendPlace_;
    bool stacked_ = false;
    ChartMaker maker_;
    bool behind_ = false; ///< a hidden view draws when it is shown
    bool zoomed_ = false;
    QCPRange whole_{0, 1};
    std::optional<double> cursor_;
    std::vector<QCPAxisRect*> panels_;
    std::vector<QCPItemStraightLine*> cursors_;
};

} // namespace indt::ui
