#pragma once

class QCPAxis;

namespace indt::ui {

/// The present theme's colours and fonts.
void applyStyle(QCPAxis& axis);

} // namespace indt::ui
