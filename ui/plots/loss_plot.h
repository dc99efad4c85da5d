#pragma once

#include "formats/export.h"
#include "state/viewer.h"

#include <qcustomplot.h>

namespace indt::ui {

/// Loss, exact nodes and, for a meta-model, the rates, side by side on linked epoch axes.
class LossPlot : public QCustomPlot {
    Q_OBJECT

public:
    LossPlot(const Document& document, Viewer& viewer);

    void showAllEpochs();
    /// The bytes of a picture file.
    std::string picture(Format format);

signals:
    /// The values under the pointer.
    void readOut(const QString& text);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Chart {
        QCPAxisRect* rect = nullptr;
        QCPItemStraightLine* cursor = nullptr;
        QCPAxis* epochs() const { return rect->axis(QCPAxis::atBottom); }
        QCPAxis* values() const { return rect->axis(QCPAxis::atLeft); }
    };
    enum ChartName { Loss, Exact, Rates };

    void addChart(const QString& label, QCPAxis::ScaleType scale);
    void buildCharts(bool withRates);
    QCPGraph* addLine(ChartName chart, const QString& name, const QPen& pen);
    void rebuild();
    void addForestLines(const Curves& curves, int lastEpoch);
    void addOtherLines(const Curves& curves, int lastEpoch);
    void fitLossAxis(const Curves& curves);
    void followPlayhead();
    void redraw();
    std::optional<double> epochAt(QPointF position) const;
    QString valuesAt(double epoch) const;

    const Document& document_;
    Viewer& viewer_;
    std::vector<Chart> charts_;
    std::shared_ptr<const Curves> curves_;
    bool partial_ = false; ///< a replay has revealed only some epochs
    bool zoomed_ = false;
};

} // namespace indt::ui
