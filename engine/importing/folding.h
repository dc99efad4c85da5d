#pragma once

#include "importing/matching.h"

#include <map>

// A model that was trained behind preprocessing, turned into one that tests the original columns.
namespace indt {

/// Cells from `low` to `high` that the model sees as one number, whatever their neighbours become. An imputer's
/// marker is such a case, and so is the zero that a sparse matrix leaves out.
struct SpecialCells {
    double low = 0;
    double high = 0;
    double seen = missingValue;
};

/// How one of a model's inputs follows from a column. The caller has measured it on the preprocessing itself.
struct InputFold {
    std::size_t column = 0;        ///< among the data's inputs
    double missing = missingValue; ///< what the model sees of a missing cell

    /// For a column of categories: what the model sees of each, and of any other.
    std::vector<double> codes;
    double other = missingValue;

    /// For a column of numbers: whether the model sees less as the cell grows, and for each of its thresholds the
    /// highest cell that still gets the lowest cells' answer. That is infinite if all cells, or none, get it.
    bool falling = false;
    std::map<double, double> cuts;
    std::vector<SpecialCells> special;
    std::optional<double> marker; ///< a cell that every input of this column treats as a missing one
};

/// The finite thresholds of each input, ascending. An input that no split tests has no entry.
std::map<std::size_t, std::vector<double>> thresholdsOf(const ImportedModel& model);

/// Rewrites the tests of numbers in the columns' own units, and returns a source per input. It takes a fold for every
/// input that is tested. Special cells may part a split into several. The model's covers then no longer fit, and go.
std::vector<InputSource> foldInputs(ImportedModel& model, const std::map<std::size_t, InputFold>& folds,
                                    const Dataset& data);

} // namespace indt
