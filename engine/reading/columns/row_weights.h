#pragma once

#include "reading/columns/table.h"

namespace indt {

/// Why this column cannot weigh the rows that have a target, if it cannot.
std::optional<Error> problemWithWeights(const Table& table, std::size_t position, const std::vector<double>& target);

/// A table of counts has classes and whole weights, and lists the same inputs once for each class. Its rows are no
/// observations: held out or drawn whole, each would give a false rate. So this returns it with a row for each count,
/// or with fewer and heavier rows where there would be very many. Any other data comes back as it is.
Dataset withCountsSpeltOut(Dataset data);

} // namespace indt
