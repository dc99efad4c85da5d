#pragma once

#include <QWidget>

namespace indt::ui {

/// Opens the manual, which is compiled into the program, in a window of its own.
void showManual(QWidget* parent);

} // namespace indt::ui
