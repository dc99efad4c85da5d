#pragma once

#include "base/report.h"
#include "look/widgets.h"
#include "plots/chart_view.h"
#include "state/document.h"

#include <QDoubleSpinBox>

namespace indt::ui {

/// In centimetres.
QDoubleSpinBox* makeWidthSpin();

/// Asks for a format, a width and a file, and saves the view's chart as a figure. `name` is the file's.
QPushButton* makeFigureLink(const char* id, const QString& name, const ChartView& view, Document& document);

/// Saves a table as CSV, Markdown or LaTeX.
QPushButton* makeTableLink(const char* id, const QString& name, const std::function<TextTable(Deviations)>& table,
                           Document& document);

} // namespace indt::ui
