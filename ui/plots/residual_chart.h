#pragma once

#include "plots/chart.h"
#include "workflow/scoring.h"

namespace indt::ui {

/// Each scored row's target less its answer, against that answer. Of many rows it plots an even sample.
ChartMaker residualChart(const Schema& schema, const ScoreSheet& sheet, std::span<const double> target);

/// Two to four multiples of a round step.
std::vector<std::pair<double, QString>> roundTicks(double low, double high, const ValueStyle& style);

} // namespace indt::ui
