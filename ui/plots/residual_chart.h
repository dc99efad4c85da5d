#pragma once

#include "plots/chart.h"
#include "workflow/scoring.h"

namespace indt::ui {

/// Each scored row's target less its answer, against that answer. Of many rows it plots an even sample.
ChartMaker residualChart(std::shared_ptr<const Consultation> found, Side side);

} // namespace indt::ui
