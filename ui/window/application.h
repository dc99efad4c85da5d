#pragma once

#include <string>

namespace indt::ui {

/// Opens the window, on the file if one is given, and returns the exit status when it closes.
int runWindow(char* programName, const std::string& file);

} // namespace indt::ui
