#pragma once

#include "run/run.h"

namespace indt {

/// That side's trees as a model that predicts, explains and exports alike, and holds no row. It has no networks, and
/// none of the grids, which list the columns' values.
Run withoutData(const Run& run, Side side, int threads = 0, const JobControl& control = {});

} // namespace indt
