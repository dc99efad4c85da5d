#pragma once

#include "reading/cells/cells.h"
#include "reading/source/records.h"

namespace indt {

/// How a row opens with #, % or //, as a comment does.
enum class Mark {
    None,
    Glued, ///< "#note", but also "#ff0000"
    Plain, ///< "# note"
};

Mark markOf(std::string_view firstCell, bool quoted);

/// A row that keeps its text.
struct HeadRow {
    explicit HeadRow(const Record& record)
        : cells(record.cells.begin(), record.cells.end()), line(record.line), lastLine(record.lastLine),
          opensWithQuote(record.opensWithQuote) {}

    std::vector<std::string> cells;
    std::size_t line;
    std::size_t lastLine;
    bool opensWithQuote;

    std::size_t filledLength() const { return filledLengthOf(cells); }
    Mark mark() const { return markOf(cells.front(), opensWithQuote); }
    void visit(const std::function<void(const Record&)>& visitor) const;
};

/// The first rows of a file, from which its layout is worked out.
struct FileHead {
    Delimiter delimiter = Delimiter::Comma;
    std::vector<HeadRow> rows;
    std::size_t usualLength = 0; ///< the most common number of cells in a row
};

/// The greatest filled length among the rows that have the usual number of cells.
std::size_t filledWidth(std::span<const HeadRow> rows, std::size_t usualLength);

/// Splits the head by the given delimiter, or else by the one that gives the most regular table.
FileHead readHead(const DataSource& source, std::optional<Delimiter> delimiter);

} // namespace indt
