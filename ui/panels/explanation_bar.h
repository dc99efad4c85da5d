#pragma once

#include "state/explained_run.h"

#include <QWidget>

namespace indt::ui {

/// The class to explain, for a model that has classes.
QWidget* makeClassChoice(const char* id, ExplainedRun& run);

/// What the contributions are in, and which columns are derived. While long work runs, its progress and Stop.
QWidget* makeExplanationFooter(ExplainedRun& run);

} // namespace indt::ui
