#pragma once

#include "explaining/column_scale.h"
#include "tree/ensemble.h"

namespace indt {

/// A change of one cell that alters a row's class.
struct Flip {
    std::size_t column = 0; ///< among the data's inputs
    double from = 0;
    double to = 0;
    std::size_t label = 0; ///< the class after it
    /// In standard deviations of the column. Another category, or a value for a missing cell, counts as 1.
    double distance = 0;
    double lead = 0; ///< of the new class's total over the old one's, which settles ties
};

struct RowFlips {
    std::size_t label = 0;   ///< the row's class as it is
    std::vector<Flip> flips; ///< the nearest of each column that has any, the nearest of all first
};

/// Finds flips from the thresholds, and confirms each by predicting the changed row.
class FlipFinder {
public:
    /// The model and the scales must outlive it.
    FlipFinder(const Ensemble& ensemble, const ColumnScales& scales) : ensemble_(ensemble), scales_(scales) {}

    /// `row` has the one row's inputs.
    RowFlips flipsOf(const Matrix& row, const JobControl& control = {}) const;

private:
    struct Stretch;
    struct Routed;

    Routed routed(const Matrix& row, const JobControl& control) const;
    std::vector<Stretch> otherClassesAlong(const Routed& row, std::size_t column) const;
    std::vector<double> valuesToTry(const Stretch& stretch, std::size_t column, double cell) const;
    std::optional<Flip> nearestIn(const Routed& row, std::size_t column) const;

    const Ensemble& ensemble_;
    const ColumnScales& scales_;
};

} // namespace indt
