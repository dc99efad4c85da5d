#pragma once

#include "data/reading_options.h"

namespace indt {

struct InputColumn {
    std::string name;
    ColumnKind kind = ColumnKind::Numeric;
    std::vector<std::string> categories;
    std::size_t position = 0; ///< in the file, from 0
    ValueStyle style;
};

/// What is learned from: the rows that have a target, and the columns that are not ignored.
struct Dataset {
    std::string source;
    ReadingOptions reading;
    DecimalMark decimal = DecimalMark::Point;
    bool decimalKnown = true; ///< false if no cell showed the decimal mark
    std::vector<std::string> fileColumns;
    std::vector<std::string> writtenColumns; ///< the same before any renaming
    std::vector<InputColumn> inputs;
    InputColumn targetColumn; ///< its categories are the classes
    Matrix values;
    Values target;
    Rows fileRows; ///< each row's place among the file's data rows, from 0

    std::size_t rows() const { return target->size(); }
    Task task() const { return targetColumn.kind == ColumnKind::Numeric ? Task::Regression : Task::Classification; }
};

/// Both in ascending order.
struct RowSplit {
    Rows training;
    Rows heldOut;
    std::size_t repeats = 0; ///< held-out rows that equal a training row in every input and the target
};

/// A seeded split that keeps each class's share, and leaves every class a training row.
RowSplit splitRows(const Dataset& data, double heldOutFraction, std::uint64_t seed);
/// Throws if there are fewer rows than folds.
void requireFolds(const Dataset& data, int folds);
/// Each row's fold, from 0. Folds are alike in size and in each class's share.
std::vector<int> assignFolds(const Dataset& data, int folds, std::uint64_t seed);
std::size_t countRepeats(const Dataset& data, const RowSplit& split);
/// How many of some other rows equal one of the data's training rows.
std::size_t countRepeats(const Dataset& data, const Rows& training, const Matrix& values,
                         const std::vector<double>& target);

} // namespace indt
