#include "reading/layout/screened_rows.h"

#include "base/error.h"
#include "data/limits.h"
#include "reading/cells/decimal_mark.h"
#include "reading/columns/column_names.h"
#include "reading/layout/row_screen.h"

#include <algorithm>

namespace indt {
namespace {

/// Trailing separators add no columns: the table ends at the last one with a name or a value.
std::size_t columnCount(const TableTop& top, std::span<const HeadRow> rows, std::size_t usualLength) {
    const std::size_t count = filledWidth(rows, usualLength);
    if (!top.header)
        return count == 0 ? rows.front().filledLength() : count;
    return std::clamp(count, filledLengthOf(top.names), top.names.size());
}

/// The head has no empty rows. If those are data, it begins right below the header, or at the top of a bare table.
std::size_t firstDataLine(const FileHead& head, const TableTop& top, const LayoutHints& hints) {
    if (hints.emptyRowsAreData && top.header)
        return head.rows[top.rows() - 1].lastLine + 1;
    return hints.emptyRowsAreData && top.rows() == 0 ? 1 : head.rows[top.rows()].line;
}

class ScreenedRows : public RowSource {
public:
    ScreenedRows(RecordFile file, const ReadingOptions& options, const LayoutHints& hints)
        : readRecords_(std::move(file.read)), shape_{.file = file.name,
                                                     .cells = {options.missing, {}},
                                                     .emptyRowsAreData = hints.emptyRowsAreData} {
        const FileHead& head = file.head;
        TableTop top = detectTop(head, shape_.cells, options.header, hints, file.name);
        const auto data = std::span(head.rows).subspan(top.rows());
        shape_.delimiter = head.delimiter;
        shape_.width = columnCount(top, data, head.usualLength);
        if (shape_.width > limits::columns)
            throw Error({file.name}, "the table is wider than the limit of 10,000 columns. Remove some columns.");
        shape_.firstDataLine = firstDataLine(head, top, hints);
        shape_.usualLength = head.usualLength;
        shape_.learnFrom(data);
        takeTop(head, top);

        top.names.resize(shape_.width);
        if (top.rowNames)
            top.names.front() = "row names";
        layout_ = {.format = file.format,
                   .delimiter = head.delimiter,
                   .header = top.header,
                   .rowNames = top.rowNames,
                   .estimatedRows = file.estimatedRows,
                   .names = uniqueNames(std::move(top.names)),
                   .declared = std::vector<ColumnRule>(shape_.width),
                   .sheets = std::move(file.sheets),
                   .percentColumns = std::move(file.percentColumns),
                   .linesOfSums = std::move(file.linesOfSums)};
        const auto numbers = file.numbers ? file.numbers : numberFormatOf(data);
        layout_.decimalKnown = numbers.has_value();
        layout_.numbers = numbers.value_or(NumberFormat{hints.decimal.value_or(DecimalMark::Point), true});
    }

    const Layout& layout() const override { return layout_; }

    void read(const RowHandler& handler, PassedRows& passed, const JobControl& control) const override {
        passed = aboveData_;
        RowScreen screen(shape_, handler, passed);
        const auto take = [&](const Record& record) {
            screen.take(record);
            return true;
        };
        readRecords_(take, control);
        screen.passFooter();
    }

private:
    void takeTop(const FileHead& head, const TableTop& top) {
        using Reason = PassedRows::Reason;
        for (std::size_t at = 0; at < top.rows(); ++at) {
            const HeadRow& row = head.rows[at];
            if (at >= top.titles)
                shape_.top.push_back(row);
            const Reason reason = at > top.titles            ? Reason::Units
                                  : row.mark() == Mark::None ? Reason::Title
                                                             : Reason::Comment;
            if (at != top.titles)
                row.visit([&](const Record& record) { aboveData_.add(reason, record, head.delimiter); });
        }
    }

    std::optional<NumberFormat> numberFormatOf(std::span<const HeadRow> rows) const {
        DecimalEvidence evidence(shape_.width, shape_.delimiter);
        for (const HeadRow& row : rows)
            for (std::size_t column = 0;
                 column < shape_.width && row.cells.size() >= shape_.width && row.mark() != Mark::Plain; ++column)
                evidence.add(column, row.cells[column], row.line);
        return evidence.format();
    }

    std::function<void(const RecordHandler&, const JobControl&)> readRecords_;
    TableShape shape_;
    Layout layout_;
    PassedRows aboveData_;
};

} // namespace

std::unique_ptr<RowSource> openScreened(RecordFile file, const ReadingOptions& options, const LayoutHints& hints) {
    return std::make_unique<ScreenedRows>(std::move(file), options, hints);
}

} // namespace indt
