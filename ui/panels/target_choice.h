#pragma once

#include "state/document.h"

#include <QComboBox>

namespace indt::ui {

/// Lists the file's columns, and makes the chosen one the target.
QComboBox* makeTargetChoice(const char* id, Document& document);

} // namespace indt::ui
