#pragma once

#include "reading/cells.h"
#include "reading/records.h"

namespace indt {

/// How a file's text maps to a table.
struct Layout {
    Delimiter delimiter = Delimiter::Comma;
    NumberFormat numbers;
    bool header = true;
    std::size_t titleRows = 0;
    std::size_t firstDataLine = 1;
    bool rowsEndInSeparator = false;
    std::size_t estimatedRows = 0;
    std::vector<std::string> names; ///< one per column, none empty and no two alike
};

/// What an earlier file of the same kind settles, where this one leaves doubt.
struct LayoutHints {
    std::span<const std::string> names;
    std::optional<DecimalMark> decimal;
};

/// Works out what the options leave open, and throws where the file is ambiguous.
Layout detectLayout(const DataSource& source, const ReadingOptions& options, const LayoutHints& hints = {});

/// Hands over the data rows, each with exactly one cell per column. A row of another length is an error.
void readDataRows(const DataSource& source, const Layout& layout, const std::function<void(const Record&)>& handler,
                  const JobControl& control);

/// The columns that a name means: the one so named, or else all that differ from it only in case or blanks.
std::vector<std::size_t> matchingColumns(std::span<const std::string> names, std::string_view name);

} // namespace indt
