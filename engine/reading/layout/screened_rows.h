#pragma once

#include "reading/layout/file_head.h"
#include "reading/layout/row_source.h"

namespace indt {

/// Rows of cells with no declarations, as delimited text and a workbook's sheet have them.
struct RecordFile {
    std::string name;
    FileFormat format = FileFormat::Delimited;
    FileHead head;
    std::size_t estimatedRows = 0;
    std::optional<NumberFormat> numbers; ///< if an option or the format settles how they are written
    SheetNames sheets;
    std::vector<bool> percentColumns;  ///< see `Layout`
    std::set<std::size_t> linesOfSums; ///< likewise
    std::function<void(const RecordHandler&, const JobControl&)> read;
};

/// Finds the table among the rows: its header, and the titles, comments and footers around it.
std::unique_ptr<RowSource> openScreened(RecordFile file, const ReadingOptions& options, const LayoutHints& hints);

} // namespace indt
