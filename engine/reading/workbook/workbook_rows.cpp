#include "reading/workbook/workbook_rows.h"

#include "base/error.h"
#include "base/text.h"
#include "data/limits.h"
#include "reading/cells/decimal_mark.h"
#include "reading/columns/column_names.h"
#include "reading/layout/screened_rows.h"
#include "reading/workbook/sheet.h"

#include <array>

namespace indt {
namespace {

std::vector<std::string> namesOf(const std::vector<SheetEntry>& sheets) {
    std::vector<std::string> names;
    for (const SheetEntry& sheet : sheets)
        names.push_back(sheet.name);
    return names;
}

SheetEntry sheetNamed(const Workbook& book, const std::string& name) {
    const std::vector<std::string> names = namesOf(book.sheets);
    const std::vector<std::size_t> matches = matchingColumns(names, name);
    if (matches.size() != 1)
        throw SheetChoice(
            {book.archive.name()},
            "{sheet} "_message + inQuotes(name) + " is not a sheet. Give one of: " + choicesText(names) + ".", names);
    return book.sheets[matches.front()];
}

/// The one sheet in view that holds a table, or else the one that holds anything.
SheetEntry onlySheet(Workbook& book, const JobControl& control) {
    std::vector<SheetEntry> best;
    SheetContent most = SheetContent::Nothing;
    for (const SheetEntry& sheet : book.sheets) {
        const SheetContent content = sheet.hidden ? SheetContent::Nothing : contentOf(book, sheet, control);
        if (content > most)
            best.clear();
        if (content >= most)
            best.push_back(sheet);
        most = std::max(most, content);
    }
    if (best.size() > 1)
        throw SheetChoice({book.archive.name()},
                          "the data could be on any of the sheets " + choicesText(namesOf(best)) +
                              ". Choose one with {sheet}."_message,
                          namesOf(book.sheets));
    return best.front();
}

/// A sheet's cells as rows of text, all of one length, from the first column in use to the last.
class SheetRecords {
public:
    SheetRecords(ByteSource& bytes, const ReadingOptions& options, const LayoutHints& hints, const JobControl& control)
        : book_(bytes, control),
          entry_(options.sheet.empty() ? onlySheet(book_, control) : sheetNamed(book_, options.sheet)),
          sheet_(readSheet(book_, entry_, control)) {
        if (sheet_.cells.empty())
            throw SheetChoice({bytes.name()},
                              "the sheet " + inQuotes(entry_.name) + " is empty. Choose another with {sheet}."_message,
                              namesOf(book_.sheets));
        if (!sheet_.formulaWithoutValue.empty())
            throw Error({bytes.name()},
                        "the formula in cell " + sheet_.formulaWithoutValue + " of the sheet " + inQuotes(entry_.name) +
                            " has no saved value. Open the workbook in a spreadsheet program, and save it again.");
        const auto [left, right] = std::ranges::minmax(sheet_.cells, {}, &SheetCell::column);
        firstColumn_ = left.column;
        width_ = right.column + 1U - firstColumn_;
        if (width_ > limits::columns)
            throw Error({bytes.name()}, "the table is wider than the limit of 10,000 columns. Remove some columns.");
        numbers_ = options.decimal ? NumberFormat{*options.decimal, true} : formatOfTexts(hints);
    }

    RecordFile outline() const {
        RecordFile file{.name = book_.archive.name(),
                        .format = FileFormat::Workbook,
                        .head = {.usualLength = width_},
                        .estimatedRows = sheet_.cells.back().row,
                        .numbers = numbers_,
                        .sheets = {entry_.name, namesOf(book_.sheets)},
                        .linesOfSums = sheet_.rowsOfSums};
        constexpr std::size_t headCells = 30'000;
        constexpr std::size_t leastHeadRows = 60;
        const auto keep = [&](const Record& record) {
            file.head.rows.emplace_back(record);
            return file.head.rows.size() < std::max(leastHeadRows, headCells / width_);
        };
        read(keep, Gaps::Skipped, {});
        file.percentColumns.resize(width_);
        for (const SheetCell& cell : sheet_.cells)
            if (cell.format == CellFormat::Percent)
                file.percentColumns[cell.column - firstColumn_] = true;
        return file;
    }

    enum class Gaps { Skipped, EmptyRows };

    void read(const RecordHandler& handler, Gaps gaps, const JobControl& control) const {
        std::vector<std::string> written(width_);
        std::vector<std::string_view> cells(width_);
        std::size_t row = 0;
        for (auto cell = sheet_.cells.begin(); cell != sheet_.cells.end();) {
            row = gaps == Gaps::Skipped || row == 0 ? cell->row : row + 1;
            control.throwIfStopped();
            if (row % 4'096 == 0)
                control.report("Reading", static_cast<double>(row) / sheet_.cells.back().row);
            std::ranges::fill(cells, std::string_view());
            for (; cell != sheet_.cells.end() && cell->row == row; ++cell) {
                const std::size_t column = cell->column - firstColumn_;
                if (!cell->isText)
                    written[column] = numberText(*cell);
                cells[column] = cell->isText ? textOf(*cell) : std::string_view(written[column]);
            }
            // A cell is as good as quoted: one that opens with # is no comment.
            if (!handler({.cells = cells, .line = row, .lastLine = row, .opensWithQuote = true}))
                return;
        }
    }

private:
    std::string_view textOf(const SheetCell& cell) const { return book_.texts[static_cast<std::size_t>(cell.value)]; }

    std::string numberText(const SheetCell& cell) const {
        const bool countsDays = cell.format == CellFormat::Date || cell.format == CellFormat::Time;
        if (std::string time = countsDays ? textOfDays(cell.value, cell.format, book_.dates) : ""; !time.empty())
            return time;
        std::string text = exactText(cell.value);
        std::ranges::replace(text, '.', static_cast<char>(numbers_.decimal));
        return text;
    }

    /// Only numbers that are kept as text have a decimal mark. The others are then written with the same.
    NumberFormat formatOfTexts(const LayoutHints& hints) const {
        DecimalEvidence evidence(width_, Delimiter::Comma);
        for (const SheetCell& cell : sheet_.cells)
            if (cell.isText)
                evidence.add(cell.column - firstColumn_, textOf(cell), cell.row);
        if (const auto shown = evidence.format())
            return *shown;
        for (std::size_t column = 0; column < width_; ++column)
            if (const auto doubt = evidence.doubtAbout(column, {book_.archive.name()})) {
                if (!hints.decimal)
                    throw Error(*doubt);
                return {*hints.decimal, true};
            }
        return {DecimalMark::Point, true};
    }

    Workbook book_;
    SheetEntry entry_;
    Sheet sheet_;
    std::size_t firstColumn_ = 0;
    std::size_t width_ = 0;
    NumberFormat numbers_;
};

} // namespace

std::unique_ptr<RowSource> openWorkbook(ByteSource& bytes, const ReadingOptions& options, const LayoutHints& hints,
                                        const JobControl& control) {
    std::array<char, 4> start{};
    bytes.rewind();
    if (std::string_view(start.data(), bytes.read(start)) != "PK\x03\x04")
        return nullptr;
    const auto records = std::make_shared<const SheetRecords>(bytes, options, hints, control);
    RecordFile file = records->outline();
    file.read = [records](const RecordHandler& handler, const JobControl& job) {
        records->read(handler, SheetRecords::Gaps::EmptyRows, job);
    };
    return openScreened(std::move(file), options, hints);
}

} // namespace indt
