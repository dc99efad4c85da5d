#pragma once

#include "reading/layout/row_evidence.h"

namespace indt {

/// Units stand above numbers without being any, and share nothing with the columns of text. That much is also true
/// of a sample whose every measurement is "ND", so a cell must read as a unit, or three must differ, or the rest be
/// empty.
bool opensWithUnits(HeadRows rows, std::size_t usualLength, const CellReader& cells);

} // namespace indt
