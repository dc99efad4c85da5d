// CSV and its kin: rows of cells with a separator between them.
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

} // namespace

std::unique_ptr<RowSource> openDelimited(const DataSource& source, const ReadingOptions& options,
                                         const LayoutHints& hints) {
    RecordFile file{.name = source.name(), .head = readHead(source, options.delimiter)};
    file.estimatedRows = estimateRows(file.head, source.bytes.size());
    if (options.decimal)
        file.numbers = {*options.decimal, true};
    file.read = [source, delimiter = file.head.delimiter](const RecordHandler& handler, const JobControl& control) {
        readRecords(source, delimiter, handler, control);
    };
    return openScreened(std::move(file), options, hints);
}

} // namespace indt
