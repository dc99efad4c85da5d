#pragma once

#include "views/tree_report.h"

namespace indt::ui {

/// As a PDF of one or two A4 pages. Needs a QGuiApplication, but neither a display nor the GUI thread. Returns what
/// the user should know of the file.
std::vector<std::string> saveReport(const TreeReport& report, const std::string& path);

} // namespace indt::ui
