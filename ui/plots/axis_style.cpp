#include "plots/axis_style.h"

#include "look/legend.h"

#include <qcustomplot.h>

namespace indt::ui {

void applyStyle(QCPAxis& axis, const Theme& colours) {
    axis.setSubTicks(false);
    axis.setBasePen(colours.edge);
    axis.setTickPen(colours.edge);
    axis.setTickLabelColor(colours.faint);
    axis.setLabelColor(colours.faint);
    axis.setTickLabelFont(diagramFont(11));
    axis.setLabelFont(diagramFont(11));
    axis.grid()->setPen(mixed(colours.line, colours.canvas, 0.5));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace indt::ui
