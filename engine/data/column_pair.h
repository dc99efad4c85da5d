#pragma once

#include "data/columns.h"

namespace indt {

/// A derived column, first + factor × second, in the columns' own units. It is missing where either is.
struct ColumnPair {
    std::size_t first = 0;
    std::size_t second = 0;
    double factor = 1;

    bool operator==(const ColumnPair&) const = default;
};

/// The matrix with one more column for each pair.
Matrix withPairs(Matrix features, std::span<const ColumnPair> pairs);

} // namespace indt
