#pragma once

#include "data/dataset.h"

namespace indt {

/// The Python function `_cell` and what it needs, which read a value as `indt predict` reads a cell.
std::string pythonCellReading(const Dataset& data);

} // namespace indt
