#pragma once

#include "data/dataset.h"

namespace indt {

/// The Python functions `_find` and `_cell`, which find and read a value as `indt predict` reads a cell.
std::string pythonCellReading(const Dataset& data);

} // namespace indt
