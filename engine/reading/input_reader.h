#pragma once

#include "base/error.h"
#include "base/job_control.h"
#include "data/dataset.h"
#include "reading/cells/cell_texts.h"

#include <span>

namespace indt {

/// The category number of a value that training never saw. No split tests for it.
constexpr double unseenCategory = -1;

/// What to read besides the inputs.
struct RowExtras {
    bool target = false;
    bool texts = false;
};

/// The true answers of new rows.
struct NewTarget {
    Values values;                       ///< NaN where a row has none; null if they could not be read
    std::vector<std::string> classes;    ///< training's, and then any others
    std::optional<std::size_t> position; ///< among the file's columns, if it has the column at all
    std::optional<Error> problem;        ///< why there are no values
    Values weights;                      ///< null if every row counts once
};

struct NewRows {
    Matrix values;                     ///< the training inputs, in their order
    std::vector<std::string> warnings; ///< on rows that were passed over, and on each column with unseen categories
    NewTarget target;
    std::optional<CellTexts> texts;
};

/// Reads rows to predict. Columns are found by name, or by position if there is no header, and read as in `training`.
NewRows readInputs(const std::string& path, const ReadingOptions& options, const Dataset& training,
                   RowExtras extras = {}, const JobControl& control = {});
/// One row, from a text for each of training's inputs.
NewRows readTypedRow(std::span<const std::string> cells, const Dataset& training);

} // namespace indt
