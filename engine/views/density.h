#pragma once

#include "run/run.h"

namespace indt {

/// Where the data's rows lie along one feature, as shares of their weight.
struct Density {
    double low = 0;
    double high = 1;
    std::vector<double> shares; ///< of equal bins from `low` to `high`, or of the categories
    double missing = 0;
    double outside = 0;

    double largest() const { return shares.empty() ? missing : std::max(std::ranges::max(shares), missing); }
};

/// A long tail would squeeze all the other rows into a corner.
enum class Tails { Cut, Whole };

Density densityOf(const TrainedForest& forest, std::size_t feature, Tails tails = Tails::Whole);

/// For each category, its place from 0 if the commonest come first.
std::vector<double> placesByShare(const Density& density);

} // namespace indt
