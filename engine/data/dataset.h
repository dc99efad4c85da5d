#pragma once

#include "data/reading_options.h"

#include <map>

namespace indt {

struct InputColumn {
    std::string name;
    ColumnKind kind = ColumnKind::Numeric;
    std::vector<std::string> categories;
    std::size_t position = 0; ///< in the file, from 0
    ValueStyle style;
    std::map<double, std::string> spellings; ///< how the file writes its first few values; not saved
};

/// A column whose values say which rows belong together, as those of one patient do.
struct GroupColumn {
    InputColumn column;
    Values values;
    bool renumbered = false; ///< the values only tell the groups apart, as in a saved run
};

/// What is learned from: the rows that have a target and some weight, and the columns that are not ignored.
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
    Rows fileRows; ///< each row's place among the file's data rows, from 0; in a table of counts, many share one
    /// The split keeps the groups of the first whole. A saved run has that one only.
    std::vector<GroupColumn> groups;
    Values weights;                 ///< all above 0; null if every row counts once
    std::size_t weightPosition = 0; ///< of their column in the file

    std::size_t rows() const { return target->size(); }
    Task task() const { return targetColumn.kind == ColumnKind::Numeric ? Task::Regression : Task::Classification; }
    /// The square of their difference; for classes, 1 if they differ.
    double targetsApart(Row one, Row other) const {
        const double step = (*target)[one] - (*target)[other];
        return task() == Task::Regression ? step * step : step != 0 ? 1 : 0;
    }
};

} // namespace indt
