#pragma once

#include "induction/problem.h"

namespace indt {

/// A search looks at every column for every node of every candidate, so it takes at most so many.
constexpr std::size_t mostSearchColumns = 500;

/// Where there are more, those that gain most at any node of a greedy tree, and any that are pinned, ascending.
/// Otherwise nothing.
std::optional<std::vector<int>> screenColumns(const Problem& problem, std::uint64_t seed, int threads,
                                              const JobControl& control);

} // namespace indt
