#pragma once

#include "reading/workbook/workbook.h"

#include <deque>
#include <set>

namespace indt {

/// A cell that is not empty.
struct SheetCell {
    std::uint32_t row = 0;    ///< from 1
    std::uint16_t column = 0; ///< from 0
    bool isText = false;
    CellFormat format = CellFormat::Number;
    double value = 0; ///< its number, or the number of its text among the workbook's
};

struct Sheet {
    std::deque<SheetCell> cells;      ///< row by row, from the left
    std::string formulaWithoutValue;  ///< the first such cell, as in "C2"
    std::set<std::size_t> rowsOfSums; ///< in which a formula sums the cells above it
};

/// Formulas give their saved values. A cell that is merged with those below it stands in each of their rows.
Sheet readSheet(Workbook& book, const SheetEntry& entry, const JobControl& control);

enum class SheetContent { Nothing, Notes, Table };

/// A table has two rows of two cells or more. Only as much is read as it takes to tell.
SheetContent contentOf(Workbook& book, const SheetEntry& entry, const JobControl& control);

} // namespace indt
