#pragma once

#include "reading/columns/table.h"

#include <span>

// Rows to predict, in the columns and categories of training.
namespace indt {

/// The category number of a value that training never saw. No split tests for it.
constexpr double unseenCategory = -1;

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

/// The columns that may be the one of training. A renamed column goes by either name.
std::vector<std::size_t> candidatesFor(std::span<const std::string> names, const Dataset& training,
                                       const InputColumn& column);

/// How to read a column as training read it.
ColumnRule ruleFor(const InputColumn& input, std::optional<DateOrder> order, const ReadingOptions& options,
                   const Dataset& training);
/// Training's number for each of the column's categories: of the one so spelled, or else of the only one with its key.
std::vector<double> knownNumbers(const Column& column, NumberFormat format, const InputColumn& known,
                                 NumberFormat knownFormat);
/// Adds a column that was read by its rule. Throws its problem, if it has one.
void addInput(NewRows& rows, const std::string& source, const Column& column, NumberFormat format,
              const InputColumn& known, const Dataset& training);

/// One row, from a text for each of training's inputs.
NewRows readTypedRow(std::span<const std::string> cells, const Dataset& training);

} // namespace indt
