#include "reading/workbook/sheet.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "data/limits.h"
#include "reading/cells/cells.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t sheetRows = 1U << 20U;
constexpr std::size_t sheetColumns = 1U << 14U;

/// A cell's row from 1 and column from 0.
using CellPlace = std::pair<std::size_t, std::size_t>;

CellPlace placeOf(const SheetCell& cell) {
    return {cell.row, cell.column};
}

/// Of a reference such as C2.
std::optional<CellPlace> placeNamed(std::string_view reference) {
    std::size_t column = 0;
    for (; !reference.empty() && isCapital(reference.front()) && column <= sheetColumns; reference.remove_prefix(1))
        column = 26 * column + static_cast<std::size_t>(reference.front() - 'A' + 1);
    const auto row = wholeNumberIn(reference);
    return column > 0 && row ? std::optional(CellPlace{*row, column - 1}) : std::nullopt;
}

std::string referenceTo(CellPlace place) {
    std::string letters;
    for (std::size_t rest = place.second + 1; rest > 0; rest = (rest - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
    return letters + std::to_string(place.first);
}

class SheetReader {
public:
    explicit SheetReader(Workbook& book) : book_(book) {}

    XmlHandlers handlers() {
        return {[this](const XmlElement& element) { open(element); },
                [this](std::string_view name, std::string_view text) { close(name, text); }};
    }

    SheetContent content() const {
        return wideRows_ >= 2         ? SheetContent::Table
               : sheet_.cells.empty() ? SheetContent::Nothing
                                      : SheetContent::Notes;
    }

    Sheet finish() {
        // Some programs that write formulas save 0 for each, and leave the rest to whoever opens the file.
        if (sheet_.formulaWithoutValue.empty() && book_.awaitsCalculation && !anyResult_)
            sheet_.formulaWithoutValue = firstFormula_;
        sortCells();
        fillMergedRows();
        sortCells();
        return std::move(sheet_);
    }

private:
    /// The cell that is being read.
    struct OpenCell {
        CellPlace place;
        std::string type;
        CellFormat format = CellFormat::Number;
        bool hasFormula = false;
        bool hasValue = false;
    };

    void open(const XmlElement& element) {
        if (element.name == "c") {
            const std::size_t style = wholeNumberIn(element["s"]).value_or(0);
            const auto place = element["r"].empty() ? next_ : placeNamed(element["r"]);
            if (!place)
                book_.archive.refuseAsDamaged();
            cell_ = {*place, std::string(element["t"]),
                     style < book_.formats.size() ? book_.formats[style] : CellFormat::Number};
            next_ = {cell_.place.first, cell_.place.second + 1};
        } else if (element.name == "row") {
            next_ = {wholeNumberIn(element["r"]).value_or(next_.first + 1), 0};
            cellsInRow_ = 0;
        } else if (element.name == "mergeCell") {
            const std::string_view range = element["ref"];
            const auto first = placeNamed(range.substr(0, range.find(':')));
            const auto last = placeNamed(range.substr(range.find(':') + 1));
            if (first && last && last->first > first->first)
                merges_.emplace_back(*first, last->first);
        } else {
            book_.texts.open(element);
        }
    }

    void close(std::string_view name, std::string_view text) {
        if (name == "v")
            addValue(text);
        else if (name == "f")
            addFormula(text);
        else if (name == "c" && cell_.hasFormula)
            noteFormula();
        else if (book_.texts.close(name, text))
            addText(book_.texts.size() - 1);
    }

    void addFormula(std::string_view text) {
        cell_.hasFormula = true;
        if (!(text.starts_with("SUM(") || text.starts_with("SUBTOTAL(")) || !text.ends_with(')'))
            return;
        text.remove_suffix(1);
        const auto end = placeNamed(text.substr(text.find(':') + 1));
        const bool ofATablesColumn = text.starts_with("SUBTOTAL(") && text.ends_with(']');
        if (ofATablesColumn || (end && end->second == cell_.place.second && end->first < cell_.place.first))
            sheet_.rowsOfSums.insert(cell_.place.first);
    }

    void noteFormula() {
        if (firstFormula_.empty())
            firstFormula_ = referenceTo(cell_.place);
        if (!cell_.hasValue && sheet_.formulaWithoutValue.empty())
            sheet_.formulaWithoutValue = referenceTo(cell_.place);
    }

    void addValue(std::string_view text) {
        anyResult_ |= cell_.hasFormula && text != "0";
        cell_.hasValue = !text.empty() || cell_.type == "str";
        if (text.empty())
            return;
        if (cell_.type == "s") {
            const std::size_t number = wholeNumberIn(text).value_or(book_.sharedTexts);
            if (number >= book_.sharedTexts)
                book_.archive.refuseAsDamaged();
            addText(number);
        } else if (cell_.type == "b") {
            addText(book_.texts.add(text == "0" || text == "false" ? "FALSE" : "TRUE"));
        } else if (const auto number = parseNumber(text, {}); number && (cell_.type.empty() || cell_.type == "n")) {
            add({.format = cell_.format, .value = *number});
        } else {
            addText(book_.texts.add(text));
        }
    }

    void addText(std::size_t number) {
        cell_.hasValue = true;
        if (book_.texts[number].size() > limits::cellBytes)
            throw Error({book_.archive.name(), cell_.place.first},
                        "a cell is longer than the limit of 1 MiB. Shorten it.");
        if (!book_.texts[number].empty())
            add({.isText = true, .value = static_cast<double>(number)});
    }

    void add(SheetCell cell) {
        const auto [row, column] = cell_.place;
        if (row < 1 || row > sheetRows || column >= sheetColumns)
            book_.archive.refuseAsDamaged();
        cell.row = static_cast<std::uint32_t>(row);
        cell.column = static_cast<std::uint16_t>(column);
        sheet_.cells.push_back(cell);
        wideRows_ += ++cellsInRow_ == 2 ? 1 : 0;
    }

    void sortCells() {
        if (!std::ranges::is_sorted(sheet_.cells, {}, placeOf))
            std::ranges::stable_sort(sheet_.cells, {}, placeOf);
    }

    void fillMergedRows() {
        std::vector<SheetCell> copies;
        for (const auto& [first, lastRow] : merges_) {
            const auto top = std::ranges::lower_bound(sheet_.cells, first, {}, placeOf);
            if (top == sheet_.cells.end() || placeOf(*top) != first)
                continue;
            for (SheetCell copy = *top; copy.row < std::min<std::size_t>(lastRow, sheet_.cells.back().row);) {
                ++copy.row;
                copies.push_back(copy);
            }
            requireMemory(4.0 * sizeof(SheetCell) * static_cast<double>(copies.size()),
                          "Reading " + book_.archive.name(), "Unmerge its cells.");
        }
        sheet_.cells.insert(sheet_.cells.end(), copies.begin(), copies.end());
    }

    Workbook& book_;
    Sheet sheet_;
    OpenCell cell_;
    CellPlace next_; ///< where a cell lies that does not say
    std::size_t cellsInRow_ = 0;
    std::size_t wideRows_ = 0;
    std::vector<std::pair<CellPlace, std::size_t>> merges_; ///< the first cell and the last row
    std::string firstFormula_;
    bool anyResult_ = false; ///< some formula has another value than 0
};

} // namespace

Sheet readSheet(Workbook& book, const SheetEntry& entry, const JobControl& control) {
    SheetReader reader(book);
    readXml(book.archive, entry.entry, reader.handlers(), control);
    return reader.finish();
}

SheetContent contentOf(Workbook& book, const SheetEntry& entry, const JobControl& control) {
    SheetReader reader(book);
    XmlHandlers handlers = reader.handlers();
    handlers.hasEnough = [&] { return reader.content() == SheetContent::Table; };
    readXml(book.archive, entry.entry, handlers, control);
    return reader.content();
}

} // namespace indt
