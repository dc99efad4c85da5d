#pragma once

#include "data/schema.h"

namespace indt {

struct MixedRows {
    Matrix features;
    Rows parents; ///< for each, the given row that it was made around
};

/// New rows that lie among the given ones: each takes every cell, by the toss of a coin, from one of `rows` or from
/// one of that row's 20 nearest neighbours. So they hold only values that occur, and keep the columns' relations.
MixedRows mixRows(const Schema& schema, const Matrix& features, Rows rows, std::size_t count, std::uint64_t seed,
                  int threads, const JobControl& control = {});

} // namespace indt
