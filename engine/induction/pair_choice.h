#pragma once

#include "induction/problem.h"
#include "induction/search.h"

namespace indt {

/// The pairs of columns that a search should have, chosen before it starts, on a sample of the rows. Any that the
/// problem has already are not among them.
///
/// A few forest trees name the eight most important numeric columns. Each two of them give six candidates, in
/// directions that are evenly spread in standard units. A brief search shows which candidates good trees use. Then,
/// three times, those get neighbours at half the last angle, and the trees are polished again.
std::vector<ColumnPair> choosePairs(const Problem& problem, const SearchOptions& options, const JobControl& control);

/// The problem with these pairs in place of any that it has, but for those that are pinned, which stay the first.
Problem withPairsInstead(const Problem& problem, std::span<const ColumnPair> pairs);

} // namespace indt
