// Rows that are equal in every input and the target. Where columns have few values, rows must repeat, and new rows will
// too, so that flatters no score. A row is a copy if it repeats although chance would not make it: if the product of
// its cells' frequencies, times the number of rows, is below 1.
#pragma once

#include "data/dataset.h"

namespace indt {

/// For each row, the first row that it is a copy of, or else itself. Empty if rows repeat no more than chance explains.
Rows originalsOf(const Dataset& data);

/// How many of the scored rows are copies of a training row. It is 0 if chance explains their number.
std::size_t countRepeats(const Dataset& data, const Rows& training, const Rows& scored);
/// The same for rows from another file.
std::size_t countRepeats(const Dataset& data, const Rows& training, const Matrix& values, const Values& target);

/// Equal for rows that are equal in every input and the target. 64 bits are too many for a chance match to matter.
std::vector<std::uint64_t> hashesOf(const Dataset& data, const Rows& rows);
/// The number of different rows, by their inputs alone or with their targets.
std::size_t countDistinct(const Matrix& inputs, const Values& target = nullptr);

} // namespace indt
