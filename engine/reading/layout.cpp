#include "reading/layout.h"

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"
#include "reading/file_head.h"
#include "reading/header_detection.h"

#include <QIODevice>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace indt {
namespace {

/// Trailing separators add no columns: the table ends at the last one with a name or a value.
std::size_t columnCount(std::span<const HeadRow> rows, std::size_t usualLength, bool header) {
    const std::size_t count = filledWidth(rows, usualLength);
    if (!header)
        return count == 0 ? rows.front().filledLength() : count;
    return std::clamp(count, rows.front().filledLength(), rows.front().cells.size());
}

std::vector<std::string> uniqueNames(std::vector<std::string> names) {
    const std::unordered_set<std::string> written(names.begin(), names.end());
    std::unordered_set<std::string> taken;
    std::unordered_map<std::string, int> copies;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string base = names[column].empty() ? "column " + std::to_string(column + 1) : names[column];
        std::string name = base;
        while (taken.contains(name) || (name != names[column] && written.contains(name)))
            name = base + " (" + std::to_string(++copies[base] + 1) + ")";
        taken.insert(name);
        names[column] = name;
    }
    return names;
}

std::size_t estimateRows(const FileHead& head, qint64 fileBytes) {
    std::size_t bytes = 0;
    for (const HeadRow& row : head.rows)
        for (const std::string& cell : row.cells)
            bytes += cell.size() + 1;
    return static_cast<std::size_t>(fileBytes) * head.rows.size() / bytes + 1;
}

} // namespace

Layout detectLayout(const DataSource& source, const ReadingOptions& options, const LayoutHints& hints) {
    const FileHead head = readHead(source, options.delimiter);
    Layout layout{.delimiter = head.delimiter, .estimatedRows = estimateRows(head, source.device.size())};
    layout.numbers = options.decimal ? NumberFormat{*options.decimal, true}
                                     : detectNumberFormat(head.rows, source.name, hints.decimal);
    const CellReader cells(options.missing, layout.numbers);
    layout.titleRows = countTitleRows(head, cells);
    const auto rows = std::span(head.rows).subspan(layout.titleRows);
    layout.header = options.header ? *options.header : detectHeader(rows, cells, hints.names, source.name);
    if (layout.header && rows.size() == 1)
        throw Error({source.name}, "there is a header but no rows of data. If that line is data, give --header no.");
    layout.firstDataLine = rows[layout.header ? 1 : 0].line;

    std::vector<std::string> names = layout.header ? rows.front().cells : std::vector<std::string>();
    names.resize(columnCount(rows, head.usualLength, layout.header));
    if (names.size() > limits::columns)
        throw Error({source.name}, "the table is wider than the limit of 10,000 columns. Remove some columns.");
    layout.rowsEndInSeparator = head.usualLength > names.size();
    layout.names = uniqueNames(std::move(names));
    return layout;
}

void readDataRows(const DataSource& source, const Layout& layout, const std::function<void(const Record&)>& handler,
                  const JobControl& control) {
    const std::size_t width = layout.names.size();
    const auto checkLength = [&](const Record& record) {
        if (record.line < layout.firstDataLine)
            return true;
        std::size_t length = record.cells.size();
        if (length == width && layout.rowsEndInSeparator && record.cells.back().empty())
            --length;
        while (length > width && record.cells[length - 1].empty())
            --length;
        if (length != width)
            throw Error({source.name, record.line},
                        "the row has " + counted(length, "cell") + ", but the table has " + counted(width, "column") +
                            ". Mend or remove the row, put quotes around cells that hold the separator, or set "
                            "--delimiter.");
        handler({record.cells.first(width), record.line});
        return true;
    };
    readRecords(source, layout.delimiter, checkLength, control);
}

std::vector<std::size_t> matchingColumns(std::span<const std::string> names, std::string_view name) {
    if (const auto exact = std::find(names.begin(), names.end(), name); exact != names.end())
        return {static_cast<std::size_t>(exact - names.begin())};
    std::vector<std::size_t> matches;
    const std::string key = looseKey(name);
    for (std::size_t column = 0; column < names.size(); ++column)
        if (looseKey(names[column]) == key)
            matches.push_back(column);
    return matches;
}

} // namespace indt
