// CSV and its kin: rows of cells with a separator between them.
#include "base/text.h"
#include "reading/columns/column_names.h"
#include "reading/layout/screened_rows.h"

namespace indt {
namespace {

std::size_t estimateRows(const FileHead& head, std::uint64_t fileBytes) {
    std::size_t bytes = 0;
    for (const HeadRow& row : head.rows)
        for (const std::string& cell : row.cells)
            bytes += cell.size() + 1;
    return fileBytes * head.rows.size() / bytes + 1;
}

/// Blanks in a file of one column, as in "70 kg", look like separators. A first line that names a known column tells.
bool namesOneColumn(const FileHead& head, const LayoutHints& hints) {
    return head.delimiter == Delimiter::Blanks &&
           !matchingColumns(hints.names, joined(head.rows.front().cells, " ")).empty();
}

} // namespace

std::unique_ptr<RowSource> openDelimited(const DataSource& source, const ReadingOptions& options,
                                         const LayoutHints& hints) {
    RecordFile file{.name = source.name(), .head = readHead(source, options.delimiter)};
    if (!options.delimiter && namesOneColumn(file.head, hints))
        file.head = readHead(source, Delimiter::Comma);
    file.estimatedRows = estimateRows(file.head, source.bytes.size());
    if (options.decimal)
        file.numbers = {*options.decimal, true};
    file.read = [source, delimiter = file.head.delimiter](const RecordHandler& handler, const JobControl& control) {
        readRecords(source, delimiter, handler, control);
    };
    return openScreened(std::move(file), options, hints);
}

} // namespace indt
