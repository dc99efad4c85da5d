#include "reading/header_detection.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <unordered_set>

namespace indt {
namespace {

constexpr std::size_t mostTitleRows = 50;

/// How the first row's cells compare with the columns below them.
struct Evidence {
    int wordsAboveNumbers = 0;
    int numbersAboveNumbers = 0;
    int recurringWords = 0;
    int wordsUnlikeCategories = 0; ///< never seen again, in a column whose other values keep recurring
    int otherWords = 0;
};

Evidence weighFirstRow(std::span<const HeadRow> rows, const CellReader& cells) {
    Evidence evidence;
    for (std::size_t column = 0; column < rows.front().cells.size(); ++column) {
        std::size_t numbers = 0;
        std::size_t words = 0;
        std::unordered_set<std::string_view> below;
        for (const HeadRow& row : rows.subspan(1)) {
            const Cell::Kind kind =
                column < row.cells.size() ? cells.read(row.cells[column]).kind : Cell::Kind::Missing;
            if (kind == Cell::Kind::Missing)
                continue;
            ++(kind == Cell::Kind::Number ? numbers : words);
            below.insert(row.cells[column]);
        }
        const std::string& top = rows.front().cells[column];
        const Cell::Kind kind = cells.read(top).kind;
        if (kind == Cell::Kind::Missing)
            continue;
        if (kind == Cell::Kind::Number && numbers >= words)
            ++evidence.numbersAboveNumbers;
        else if (numbers > 3 * words)
            ++evidence.wordsAboveNumbers;
        else if (below.contains(top))
            ++evidence.recurringWords;
        else if (!below.empty() && 5 * below.size() <= numbers + words)
            ++evidence.wordsUnlikeCategories;
        else
            ++evidence.otherWords;
    }
    return evidence;
}

/// "0,1,2,…" is what pandas writes for columns without names.
bool countsColumns(const HeadRow& row) {
    std::size_t next = 0;
    for (const std::string& cell : row.cells)
        next += cell == std::to_string(next) ? 1 : 0;
    return next >= 3 && next + 1 >= row.filledLength();
}

bool holdsKnownName(const HeadRow& row, std::span<const std::string> knownNames, const CellReader& cells) {
    std::unordered_set<std::string> known;
    for (const std::string& name : knownNames)
        known.insert(looseKey(name));
    std::size_t matches = 0;
    bool wordMatches = false;
    for (const std::string& cell : row.cells)
        if (known.contains(looseKey(cell))) {
            ++matches;
            wordMatches |= cells.read(cell).kind == Cell::Kind::Word;
        }
    return (wordMatches && 2 * matches >= row.filledLength()) || matches == row.filledLength();
}

} // namespace

std::size_t countTitleRows(const FileHead& head, const CellReader& cells) {
    const std::size_t width = filledWidth(head.rows, head.usualLength);
    std::size_t count = 0;
    bool onlyLoneWords = true;
    for (; count + 1 < head.rows.size() && count < mostTitleRows; ++count) {
        const HeadRow& row = head.rows[count];
        const bool word = cells.read(row.cells.front()).kind == Cell::Kind::Word;
        const bool comment = row.cells.front().starts_with('#') && row.cells.size() != head.usualLength;
        const bool loneWord = word && row.filledLength() == 1 && width > 1;
        const bool shortRow = row.filledLength() < width || row.cells.size() > head.usualLength;
        if (!comment && !loneWord && !shortRow)
            break;
        if (!comment && !loneWord) {
            // Such a row may be data with cells missing, or a header with unnamed columns: it is a title only if a
            // header follows.
            const Evidence own = weighFirstRow(std::span(head.rows).subspan(count), cells);
            if (!word && own.numbersAboveNumbers > 0)
                break;
            onlyLoneWords = false;
        }
    }
    if (onlyLoneWords)
        return count;
    const Evidence next = weighFirstRow(std::span(head.rows).subspan(count), cells);
    if (next.numbersAboveNumbers + next.recurringWords == 0 && next.wordsAboveNumbers + next.wordsUnlikeCategories > 0)
        return count;
    const auto isLone = [&](const HeadRow& row) { return row.filledLength() == 1 && width > 1; };
    const auto end = head.rows.begin() + static_cast<std::ptrdiff_t>(count);
    return static_cast<std::size_t>(std::find_if_not(head.rows.begin(), end, isLone) - head.rows.begin());
}

bool detectHeader(std::span<const HeadRow> rows, const CellReader& cells, std::span<const std::string> knownNames,
                  const std::string& file) {
    if (!knownNames.empty() && holdsKnownName(rows.front(), knownNames, cells))
        return true;
    const Evidence found = weighFirstRow(rows, cells);
    if (found.wordsAboveNumbers > found.numbersAboveNumbers)
        return true;
    const int forHeader = found.wordsAboveNumbers + found.wordsUnlikeCategories;
    const int forData = found.numbersAboveNumbers + found.recurringWords;
    if (forData == 0) // a few rows of words to predict, none a known name, are data
        return knownNames.empty() || forHeader > 0;
    if (found.wordsAboveNumbers == 0 && found.wordsUnlikeCategories <= found.recurringWords &&
        !countsColumns(rows.front()))
        return false;
    if (found.recurringWords == 0 && (found.wordsAboveNumbers > 0 && forHeader >= forData))
        return true;
    throw Error({file, rows.front().line},
                "this row could be column names or data. Say which with --header yes or --header no.");
}

} // namespace indt
