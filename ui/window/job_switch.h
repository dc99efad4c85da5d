#pragma once

#include "state/job_choice.h"

#include <QWidget>

namespace indt::ui {

/// A row of small buttons, one for each job.
QWidget* makeJobSwitch(JobChoice& choice);
/// The same as cards that say what each job is.
QWidget* makeJobCards(JobChoice& choice);

} // namespace indt::ui
