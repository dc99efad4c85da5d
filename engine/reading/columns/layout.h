#pragma once

#include "base/error.h"
#include "reading/cells/cells.h"
#include "reading/columns/column_rule.h"

#include <set>

namespace indt {

enum class FileFormat { Delimited, Arff, Workbook };
inline constexpr std::array fileFormatNames{"delimited", "arff", "xlsx"};

struct SheetNames {
    std::string chosen;
    std::vector<std::string> all;
};

/// The refusal of a workbook that another sheet may settle.
struct SheetChoice : Error {
    SheetChoice(const Place& place, const Message& message, std::vector<std::string> sheets)
        : Error(place, message), sheets(std::move(sheets)) {}

    std::vector<std::string> sheets;
};

/// How a file's text maps to a table.
struct Layout {
    FileFormat format = FileFormat::Delimited;
    Delimiter delimiter = Delimiter::Comma;
    /// Until an option or a cell has settled the decimal mark, it is only assumed.
    NumberFormat numbers{DecimalMark::Point, true};
    bool decimalKnown = false;
    bool header = true;
    bool rowNames = false; ///< the first column has them, and the header no name for it
    std::size_t estimatedRows = 0;
    std::vector<std::string> names;        ///< one per column, none empty and no two alike
    std::vector<std::string> writtenNames; ///< the same before any renaming
    std::vector<ColumnRule> declared;      ///< what the file itself says of each column
    SheetNames sheets;
    /// A workbook keeps 0.45 for a cell that it shows as 45%. These columns have such cells. Other formats have no
    /// list.
    std::vector<bool> percentColumns;
    std::set<std::size_t> linesOfSums; ///< where a workbook's formula sums the cells above it
};

/// What an earlier file of the same kind settles, where this one leaves doubt.
struct LayoutHints {
    std::vector<std::string> names;
    std::optional<DecimalMark> decimal;
    /// A row whose cells are all missing is a row. Among rows to predict, passing it over would shift the later
    /// answers.
    bool emptyRowsAreData = false;
};

} // namespace indt
