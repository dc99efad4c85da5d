#include "reading/column_reader.h"

#include "base/memory.h"
#include "base/text.h"
#include "reading/cells/decimal_mark.h"
#include "reading/columns/column_builder.h"
#include "reading/columns/column_names.h"
#include "reading/totals.h"
#include "reading/workbook/workbook_rows.h"

#include <algorithm>

namespace indt {
namespace {

/// A stray quote at the start of one cell and another at the end of a later one make a valid cell of the rows between.
void noteRunOnCell(const Record& row, Delimiter delimiter, CellCount& sightings) {
    const std::size_t separatorsOfRows = (row.lastLine - row.line) * (row.cells.size() - 1);
    for (const std::string_view cell : row.cells)
        if (separatorsOfRows > 0 && static_cast<std::size_t>(std::count(
                                        cell.begin(), cell.end(), static_cast<char>(delimiter))) == separatorsOfRows)
            sightings.add(cell, row.line);
}

} // namespace

/// Some things show only once the whole file is read, and then it is read again.
struct ColumnReader::Attempt {
    Table table;
    std::vector<std::size_t> totalLines;
    TotalFinder totals;
    DecimalEvidence evidence{table.layout.names.size(), table.layout.delimiter};
};

ColumnReader::ColumnReader(const InputFile& file, const ReadingOptions& options, const LayoutHints& hints,
                           const JobControl& control)
    : bytes_(file, control), hints_(hints) {
    const DataSource source{bytes_, options.encoding};
    rows_ = openWorkbook(bytes_, options, hints, control);
    if (!rows_)
        rows_ = openArff(source);
    if (!rows_)
        rows_ = openDelimited(source, options, hints);
    outline_ = {.source = file.name(), .options = options, .layout = rows_->layout()};
    renameColumns(outline_.layout, file.name(), options.rename);
}

Table ColumnReader::read(std::span<const ColumnRule> rules, const JobControl& control) const {
    Table outline = outline_;
    Layout& layout = outline.layout;
    requireMemory(static_cast<double>(layout.estimatedRows * layout.names.size() * sizeof(double)),
                  "Reading " + outline.source, "Use fewer rows or columns.");
    Attempt attempt{outline};
    readColumns(attempt, rules, control);

    if (const auto found = attempt.evidence.format()) {
        const bool asAssumed = found->decimal == layout.numbers.decimal;
        layout.numbers = *found;
        layout.decimalKnown = attempt.table.layout.decimalKnown = true;
        if (!asAssumed)
            readColumns(attempt = {outline}, rules, control);
    }
    if (mayHoldTotals()) {
        const TotalFinder::Verdict totals = attempt.totals.judge(attempt.table, rules);
        if (!totals.lines.empty())
            readColumns(attempt = {outline, totals.lines}, rules, control);
        attempt.table.keptTotalLine = totals.keptLine;
    }

    Table& table = attempt.table;
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        Column& column = table.columns[at];
        if (column.kind != ColumnKind::Numeric || column.problem || table.options.decimal || hints_.decimal)
            continue;
        if (!layout.decimalKnown)
            column.problem = attempt.evidence.doubtAbout(at, {table.source, 0, column.name});
        else if (const CellCount& cells = column.findings.foreignAmounts; cells.count > 0)
            column.problem = Error({table.source, cells.line, column.name},
                                   inQuotes(cells.first) +
                                       " looks like thousands, but other cells have a decimal comma. Remove the commas "
                                       "that part thousands or, if this is a fraction, give {decimal comma}."_message);
    }
    return std::move(table);
}

void ColumnReader::readColumns(Attempt& attempt, std::span<const ColumnRule> rules, const JobControl& control) const {
    Table& table = attempt.table;
    const Layout& layout = table.layout;
    const CellReader cells(table.options.missing, layout.numbers);
    std::vector<ColumnBuilder> builders;
    builders.reserve(rules.size());
    for (std::size_t column = 0; column < rules.size(); ++column)
        builders.emplace_back(Place{table.source, 0, layout.names[column]}, layout.estimatedRows, rules[column], cells);
    const auto readRows = [&](const RowHandler& handler) {
        const auto unlessTotal = [&](const Record& row) {
            if (std::binary_search(attempt.totalLines.begin(), attempt.totalLines.end(), row.line))
                table.passed.add(PassedRows::Reason::Total, row, layout.delimiter);
            else
                handler(row);
        };
        rows_->read(unlessTotal, table.passed, control);
    };

    const bool seeksTotals = mayHoldTotals() && attempt.totalLines.empty();
    readRows([&](const Record& row) {
        ++table.rows;
        for (std::size_t column = 0; column < builders.size(); ++column)
            builders[column].add(row.cells[column], row.line);
        for (std::size_t column = 0; table.texts && column < builders.size(); ++column)
            table.texts->append(row.cells[column]);
        if (!layout.decimalKnown && !attempt.evidence.format())
            for (std::size_t column = 0; column < builders.size(); ++column)
                if (!builders[column].lastWasRoutine())
                    attempt.evidence.add(column, row.cells[column], row.line);
        if (seeksTotals)
            attempt.totals.see(row, layout);
        if (row.lastLine > row.line)
            noteRunOnCell(row, layout.delimiter, table.runOnCells);
    });
    if (table.rows == 0)
        throw Error({table.source},
                    "the file has no rows of data. Check that it was saved whole, or set {header no}."_message);

    std::vector<std::size_t> again;
    for (std::size_t column = 0; column < builders.size(); ++column)
        if (auto second = builders[column].secondAttempt()) {
            builders[column] = std::move(*second);
            again.push_back(column);
        }
    if (!again.empty())
        readRows([&](const Record& row) {
            for (const std::size_t column : again)
                builders[column].add(row.cells[column], row.line);
        });

    for (ColumnBuilder& builder : builders) {
        control.throwIfStopped();
        table.columns.push_back(builder.finish());
        if (table.columns.back().values->size() != table.rows)
            throw Error({table.source}, "the file changed while it was being read. Open it again.");
    }
}

} // namespace indt
