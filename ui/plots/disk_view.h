#pragma once

#include "state/pair_focus.h"

#include <QWidget>

namespace indt::ui {

/// The pair's nodes in the hyperbolic plane, coloured by the rows that they reroute.
class DiskView : public QWidget {
public:
    enum class Projection { Disk, Unrolled };

    DiskView(PairFocus& focus, Projection projection);

    /// The pair must have a node of this index.
    QPointF pointOf(NodeIndex index);
    QSize sizeHint() const override { return {220, 170}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    /// Per node of the comparison, within the unit circle.
    const std::vector<QPointF>& places();
    QRectF circle() const;
    QPointF onScreen(QPointF place) const;
    const NodePair* nodeAt(QPointF position);
    void paintEdges(QPainter& painter);
    void paintNodes(QPainter& painter);

    PairFocus& focus_;
    Projection projection_;
    NodeIndex centre_ = 1;
    std::vector<QPointF> places_; ///< empty until they are needed
};

} // namespace indt::ui
