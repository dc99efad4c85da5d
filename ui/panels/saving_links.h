#pragma once

#include "base/report.h"
#include "look/widgets.h"
#include "plots/chart_view.h"
#include "plots/plot.h"
#include "state/document.h"

#include <QDoubleSpinBox>

namespace indt::ui {

/// In centimetres.
QDoubleSpinBox* makeWidthSpin();

/// These ask for a format, a width and a file, and save what the view shows as a figure. `name` is the file's.
QPushButton* makeFigureLink(const char* id, const QString& name, const ChartView& view, Document& document);
QPushButton* makeFigureLink(const char* id, const QString& name, const PlotView& view, Document& document);

/// Saves a table as CSV, Markdown or LaTeX.
QPushButton* makeTableLink(const char* id, const QString& name, const std::function<TextTable(Deviations)>& table,
                           Document& document);

} // namespace indt::ui
