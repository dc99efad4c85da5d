#pragma once

#include "data/dataset.h"
#include "reading/columns/table.h"

namespace indt {

/// Training has settled which columns a model uses, and as what. For new rows, the options on that may only say the
/// same again: this throws for one that names no column, or that asks for something else. `positions` has each input's
/// place among the outline's columns.
void requireSettledRoles(const Table& outline, std::span<const std::size_t> positions, const Dataset& training);

} // namespace indt
