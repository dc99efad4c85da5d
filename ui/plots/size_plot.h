#pragma once

#include "workflow/inducing.h"

#include <qcustomplot.h>

namespace indt::ui {

/// The score against the number of leaves, for the search and for CART, with the forest as a line.
class SizePlot : public QCustomPlot {
    Q_OBJECT

public:
    SizePlot();

    /// `found` may be null.
    void setInduction(std::shared_ptr<const Induction> found, bool heldOut);

signals:
    void sizePicked(int leaves);

protected:
    bool event(QEvent* event) override;

private:
    void rebuild();
    QCPGraph* addCurve(const QString& name, const QColor& colour, QCPScatterStyle::ScatterShape shape);
    const SizePoint* pointAt(QPointF position) const;
    double scoreOf(const SmallTree& small) const { return heldOut_ ? small.heldOut.forest : small.trainScore; }

    std::shared_ptr<const Induction> found_;
    bool heldOut_ = true;
};

} // namespace indt::ui
