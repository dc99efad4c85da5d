#include "plots/axis_style.h"

#include "look/legend.h"

#include <qcustomplot.h>

namespace indt::ui {

void applyStyle(QCPAxis& axis) {
    axis.setSubTicks(false);
    axis.setBasePen(theme().edge);
    axis.setTickPen(theme().edge);
    axis.setTickLabelColor(theme().faint);
    axis.setLabelColor(theme().faint);
    axis.setTickLabelFont(diagramFont(11));
    axis.setLabelFont(diagramFont(11));
    axis.grid()->setPen(mixed(theme().line, theme().canvas, 0.5));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace indt::ui
