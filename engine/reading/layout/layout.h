#pragma once

#include "reading/cells/cells.h"
#include "reading/layout/column_rule.h"

namespace indt {

enum class FileFormat { Delimited, Arff };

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
