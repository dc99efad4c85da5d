#pragma once

#include "reading/columns/table.h"

namespace indt {

/// Why this column cannot weigh the rows that have a target, if it cannot.
std::optional<Error> problemWithWeights(const Table& table, std::size_t position, const std::vector<double>& target);

} // namespace indt
