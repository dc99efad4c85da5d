#pragma once

#include "plots/plot.h"
#include "views/row_story.h"

namespace indt::ui {

/// From the base at the top, through each column's contribution, to the row's total.
std::shared_ptr<const Plot> waterfallPlot(std::shared_ptr<const RowStory> story);

} // namespace indt::ui
