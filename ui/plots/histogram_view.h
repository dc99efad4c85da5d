#pragma once

#include "views/node_details.h"

#include <QWidget>

namespace indt::ui {

/// The rows at a node along its column, stacked by class, with both trees' thresholds.
class HistogramView : public QWidget {
public:
    HistogramView();
    void setDetails(std::shared_ptr<const NodeDetails> details);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF plotArea() const;
    double xOf(double value) const;
    void paintBars(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;

    std::shared_ptr<const NodeDetails> details_;
};

} // namespace indt::ui
