#pragma once

#include "plots/chart.h"
#include "views/node_advice.h"

namespace indt::ui {

/// The cross-validated loss against the number of leaves, with a ring at the size that was searched.
ChartMaker sizeChart(const std::vector<SizeLoss>& losses, std::size_t leaves);

/// The gain of each threshold at a node. The thresholds stand evenly along its axis, so that a few extreme values take
/// little of it. The advice must have cuts.
ChartMaker gainChart(const std::shared_ptr<const NodeAdvice>& advice);
/// Where a threshold lies along that axis, and the cut that is nearest to a place on it.
double placeOf(double threshold, const NodeAdvice& advice);
const CutGain& cutNear(double place, const NodeAdvice& advice);

} // namespace indt::ui
