#include "reading/layout/header_detection.h"

#include "base/error.h"
#include "base/text.h"
#include "reading/cells/amounts.h"
#include "reading/columns/column_names.h"
#include "reading/layout/units.h"

#include <algorithm>
#include <unordered_set>

namespace indt {
namespace {

constexpr std::size_t mostTitleRows = 50;
constexpr std::size_t mostUnitRows = 3;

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
        known.insert(nameKey(name));
    std::size_t matches = 0;
    bool wordMatches = false;
    for (const std::string& cell : row.cells)
        if (known.contains(nameKey(cell))) {
            ++matches;
            wordMatches |= cells.read(cell).kind == Cell::Kind::Word;
        }
    return (wordMatches && 2 * matches >= row.filledLength()) || matches == row.filledLength();
}

enum class Verdict { Data, Header, Doubt };

/// Judges rows by the ones below them.
struct Judge {
    const CellReader& cells;
    std::span<const std::string> knownNames;
    std::size_t usualLength;

    bool namesKnownColumns(const HeadRow& row) const {
        return !knownNames.empty() && holdsKnownName(row, knownNames, cells);
    }

    bool opensWithClearHeader(HeadRows rows) const {
        const Evidence found = weighFirstRow(rows, cells);
        return namesKnownColumns(rows.front()) || (found.forData() == 0 && found.forHeader() > 0);
    }

    Verdict verdictOn(const HeadRow& row, HeadRows rest) const {
        const Evidence found = weighRow(row, rest, cells);
        if (namesKnownColumns(row) || found.namesOfNumbers() > found.numbersAboveNumbers)
            return Verdict::Header;
        if (found.forData() == 0) // a few rows of words to predict, none a known name, are data
            return knownNames.empty() || found.forHeader() > 0 ? Verdict::Header : Verdict::Data;
        if (found.namesOfNumbers() == 0 && found.wordsUnlikeCategories <= found.recurringWords && !countsColumns(row))
            return Verdict::Data;
        const bool likelyNames =
            found.recurringWords == 0 && found.namesOfNumbers() > 0 && found.forHeader() >= found.forData();
        return likelyNames ? Verdict::Header : Verdict::Doubt;
    }

    /// How many rows at the top are marked as comments, and do not hold values as a full row of data does.
    std::size_t countMarkedRows(HeadRows rows) const {
        const auto isValue = [&](const std::string& cell) { return cells.lookOf(cell) != Look::Word && !cell.empty(); };
        const auto end = std::find_if(rows.begin(), rows.end(), [&](const HeadRow& row) {
            const bool fullOfValues =
                row.cells.size() == usualLength && std::any_of(row.cells.begin(), row.cells.end(), isValue);
            return row.mark() == Mark::None || (row.mark() == Mark::Glued && fullOfValues);
        });
        return end == rows.end() ? 0 : static_cast<std::size_t>(end - rows.begin());
    }

    /// How many rows at the top are a title or notes, and no part of the table.
    std::size_t countTitleRows(HeadRows rows) const {
        const std::size_t width = filledWidth(rows, usualLength);
        std::size_t count = 0;
        std::size_t certain = 0;
        for (std::size_t titles = 0; count + 1 < rows.size() && titles < mostTitleRows; ++count) {
            const HeadRow& row = rows[count];
            const bool word = cells.lookOf(row.cells.front()) == Look::Word;
            const bool comment = row.mark() != Mark::None && row.cells.size() != usualLength;
            const bool loneWord = word && row.filledLength() == 1 && width > 1;
            const bool shortRow = row.filledLength() < width || row.cells.size() > usualLength;
            titles += comment ? 0 : 1;
            if (comment || loneWord) {
                certain += certain == count ? 1 : 0;
                continue;
            }
            // Such a row may be data with cells missing, or a header with unnamed columns: it is a title only if a
            // header follows.
            if (!shortRow || (!word && weighFirstRow(rows.subspan(count), cells).numbersAboveNumbers > 0))
                break;
        }
        if (certain == count || opensWithClearHeader(rows.subspan(count)))
            return count;
        // Rows that are far too short for the table are titles also above a header that names columns by years.
        const Evidence next = weighFirstRow(rows.subspan(count), cells);
        const auto farTooShort = [&](const HeadRow& row) { return row.cells.size() + 1 < usualLength; };
        return next.forHeader() > 0 && next.recurringWords == 0 && std::ranges::all_of(rows.first(count), farTooShort)
                   ? count
                   : certain;
    }
};

/// numpy writes its header as a comment. "#" alone and "# of rooms" are names as they stand.
HeadRow withoutMark(HeadRow row, std::size_t usualLength) {
    std::string& first = row.cells.front();
    const std::string name(trimmed(first.substr(std::min(first.find_first_not_of('#'), first.size()))));
    if (name.empty() && row.cells.size() > usualLength)
        row.cells.erase(row.cells.begin());
    else if (!name.empty() && !name.starts_with("of "))
        first = name;
    return row;
}

/// Of the marked rows that open a file, the last may be the header, or else the one before if the last holds units.
std::size_t placeOfMarkedHeader(HeadRows marked) {
    const std::size_t last = marked.size() - 1;
    const std::vector<std::string>& cells = marked[last].cells;
    const bool holdsUnits =
        last > 0 && marked[last - 1].cells.size() == cells.size() && std::ranges::count_if(cells, looksLikeUnit) >= 2;
    return holdsUnits ? last - 1 : last;
}

/// R's write.table opens each row with a name that no other has, and gives that column no name.
bool hasRowNames(const HeadRow& header, HeadRows rest, std::size_t usualLength) {
    if (header.cells.size() + 1 != usualLength || filledWidth(rest, usualLength) != usualLength)
        return false;
    // Bare numbers that do not start at 1 are more likely data, under a header that lacks its last name.
    const std::string& firstName = rest.front().cells.front();
    if (!rest.front().opensWithQuote && isNumberInEitherFormat(firstName) && firstName != "0" && firstName != "1")
        return false;
    std::unordered_set<std::string_view> seen;
    return std::all_of(rest.begin(), rest.end(), [&](const HeadRow& row) {
        return row.cells.size() != usualLength || seen.insert(row.cells.front()).second;
    });
}

} // namespace

TableTop detectTop(const FileHead& head, const CellReader& cells, std::optional<bool> header, const LayoutHints& hints,
                   const std::string& file) {
    const Judge judge{cells, hints.names, head.usualLength};
    const HeadRows rows = head.rows;
    const std::size_t marked = judge.countMarkedRows(rows);
    TableTop top{.titles = marked + judge.countTitleRows(rows.subspan(marked))};
    std::optional<HeadRow> names;
    if (marked > 0 && (header == false || !judge.opensWithClearHeader(rows.subspan(top.titles)))) {
        const std::size_t place = placeOfMarkedHeader(rows.first(marked));
        HeadRow candidate = withoutMark(rows[place], head.usualLength);
        const bool fits = candidate.cells.size() == head.usualLength && candidate.filledLength() > 1;
        if (fits && header.value_or(judge.verdictOn(candidate, rows.subspan(marked)) == Verdict::Header))
            names = std::move(candidate);
        top.titles = names ? place : judge.countTitleRows(rows);
    }
    const HeadRows below = rows.subspan(top.titles + 1);
    if (!names) {
        HeadRow first = rows[top.titles];
        top.rowNames = header != false && hasRowNames(first, below, head.usualLength);
        if (top.rowNames)
            first.cells.emplace(first.cells.begin());
        const Verdict verdict = header ? (*header ? Verdict::Header : Verdict::Data) : judge.verdictOn(first, below);
        if (verdict == Verdict::Doubt)
            throw Error({file, first.line},
                        "this row could be column names or data. Say which with {header yes} or {header no}."_message);
        if (verdict == Verdict::Data)
            return {.titles = top.titles};
        names = std::move(first);
    }
    if (below.empty() && !hints.emptyRowsAreData)
        throw Error({file}, "there is a header but no rows of data. If that line is data, give {header no}."_message);
    top.header = true;
    top.names = names->cells;
    while (top.units < std::min(mostUnitRows, below.size()) &&
           opensWithUnits(below.subspan(top.units), head.usualLength, cells))
        ++top.units;
    return top;
}

} // namespace indt
