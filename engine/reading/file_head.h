#pragma once

#include "reading/cells.h"
#include "reading/records.h"

namespace indt {

struct HeadRow {
    std::vector<std::string> cells;
    std::size_t line = 0;

    /// The number of cells up to the last that has something in it.
    std::size_t filledLength() const;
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

/// The decimal mark that the rows use. If they leave it in doubt it is `fallback`, or an error without one.
NumberFormat detectNumberFormat(std::span<const HeadRow> rows, const std::string& file,
                                std::optional<DecimalMark> fallback);

} // namespace indt
