#pragma once

#include "look/theme.h"

class QCPAxis;

namespace indt::ui {

void applyStyle(QCPAxis& axis, const Theme& colours = theme());

} // namespace indt::ui
