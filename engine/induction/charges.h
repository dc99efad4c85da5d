#pragma once

#include "induction/search_set.h"

// The best set among many categories gains much even if they tell nothing, since each goes to the side that its own
// rows happen to prefer. So a set is charged by how much more it would lose on new rows.
//
// A category whose rows' excesses have the sum s, and squares with the sum v, flatters the loss by about √v φ(s / √v),
// where φ is the normal density (Stein's estimate of optimism). That is nothing where many rows agree, and all of the
// gain where they are few or divided.
namespace indt {

/// How much more a row loses in a split's left subtree than in its right one.
struct Preference {
    Row row = 0;
    double excess = 0;
};

/// For any set of this feature's categories, at a split whose rows have these preferences.
double setCharge(const SearchSet& set, int feature, std::span<const Preference> preferences);

/// A split of some rows into the two leaves that are best for them.
struct Twig {
    std::array<Leaf, 2> leaves;
    double charge = 0;
    double gain = 0; ///< over one leaf, before the charge

    double loss() const { return leaves[0].loss + leaves[1].loss + charge; }
};

/// Nothing if all the rows go one way.
std::optional<Twig> twigOf(const SearchSet& set, const BinTest& test, std::span<const Row> rows);

} // namespace indt
