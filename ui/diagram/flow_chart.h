#pragma once

#include "diagram/tree_layout.h"

namespace indt::ui {

/// An h-v drawing (Eades, Lin and Lin, 1992): one child of each split stands straight to its right, and the other
/// straight below it. Of those drawings it takes the one that is largest in a frame of this width over height.
void placeAsFlowChart(std::vector<TreeLayout::Place>& places, QSizeF box, double shape);

} // namespace indt::ui
