#include "reading/layout/file_head.h"

#include "base/error.h"
#include "base/text.h"
#include "reading/cells/amounts.h"

#include <algorithm>
#include <map>

namespace indt {
namespace {

constexpr std::size_t headBytes = 1U << 17U;
constexpr std::size_t leastHeadRows = 30;
constexpr std::size_t mostHeadRows = 10'000;

struct Candidate {
    FileHead head;
    std::optional<Error> failure;
    double regularity = 0; ///< the share of rows of the usual length
    double score = -1;
};

/// As "20.7   2   828." is, in a file of blanks that has a tab somewhere.
bool isSeveralNumbers(std::string_view cell) {
    const std::size_t blank = cell.find(' ');
    return blank != std::string_view::npos && std::none_of(cell.begin(), cell.end(), isLetter) &&
           isNumberInEitherFormat(cell.substr(0, blank)) && isNumberInEitherFormat(cell.substr(cell.rfind(' ') + 1));
}

/// The right delimiter gives rows of one length, cells that are numbers, and few cells that hold another delimiter.
void rate(Candidate& candidate) {
    std::map<std::size_t, std::size_t> lengths;
    double cells = 0;
    double evidence = 0;
    const std::vector<HeadRow>& rows = candidate.head.rows;
    const auto unmarked =
        std::count_if(rows.begin(), rows.end(), [](const HeadRow& row) { return row.mark() == Mark::None; });
    double judged = 0;
    for (const HeadRow& row : rows) {
        if (unmarked > 1 && row.mark() != Mark::None) // comments say nothing of the table
            continue;
        ++judged;
        ++lengths[row.cells.size()];
        for (const std::string& cell : row.cells) {
            cells += cell.empty() ? 0 : 1;
            if (isNumberInEitherFormat(cell) || isAmountInEitherFormat(cell))
                evidence += 0.25;
            else if (cell.find_first_of(",;\t|") != std::string::npos || isSeveralNumbers(cell))
                evidence -= 0.5;
        }
    }
    std::size_t most = 0;
    for (const auto& [length, count] : lengths)
        if (count >= most) {
            most = count;
            candidate.head.usualLength = length;
        }
    if (candidate.head.usualLength < 2)
        return;
    candidate.regularity = static_cast<double>(most) / judged;
    candidate.score = candidate.regularity + evidence / cells;
    if (candidate.head.delimiter == Delimiter::Blanks) // ordinary text is full of them
        candidate.score -= 0.3;
}

Candidate tryDelimiter(const DataSource& source, Delimiter delimiter) {
    Candidate candidate{.head = {.delimiter = delimiter}};
    std::size_t bytes = 0;
    std::size_t unmarked = 0;
    try {
        readRecords(source, delimiter, [&](const Record& record) {
            if (record.filledLength() == 0)
                return true;
            unmarked += candidate.head.rows.emplace_back(record).mark() == Mark::Plain ? 0 : 1;
            for (const std::string_view cell : record.cells)
                bytes += cell.size() + 1;
            return bytes < headBytes || (unmarked < leastHeadRows && candidate.head.rows.size() < mostHeadRows);
        });
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) { // it counts only if this delimiter is the right one
        candidate.failure = error;
    }
    rate(candidate);
    return candidate;
}

bool hasEmptyCells(const FileHead& head) {
    return std::any_of(head.rows.begin(), head.rows.end(), [](const HeadRow& row) {
        return std::count(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(row.filledLength()), "") >
               0;
    });
}

Candidate bestCandidate(const DataSource& source) {
    Candidate best = tryDelimiter(source, Delimiter::Comma);
    for (const Delimiter delimiter : {Delimiter::Semicolon, Delimiter::Bar, Delimiter::Tab, Delimiter::Blanks}) {
        Candidate other = tryDelimiter(source, delimiter);
        const bool doubledTabs = best.head.delimiter == Delimiter::Tab && other.regularity > best.regularity &&
                                 other.head.usualLength <= best.head.usualLength && hasEmptyCells(best.head);
        const bool onlyExplanation = best.score < 0 && other.score < 0 && !best.failure && other.failure &&
                                     other.head.rows.empty() && delimiter != Delimiter::Blanks;
        if (other.score > best.score || doubledTabs || onlyExplanation)
            best = std::move(other);
    }
    return best;
}

} // namespace

Mark markOf(std::string_view firstCell, bool quoted) {
    if (quoted || !(firstCell.starts_with('#') || firstCell.starts_with('%') || firstCell.starts_with("//")))
        return Mark::None;
    if (isSpreadsheetError(firstCell))
        return Mark::None;
    const std::size_t after = firstCell.find_first_not_of(firstCell.front());
    return after == std::string_view::npos || firstCell[after] == ' ' || firstCell[after] == '\t' ? Mark::Plain
                                                                                                  : Mark::Glued;
}

void HeadRow::visit(const std::function<void(const Record&)>& visitor) const {
    const std::vector<std::string_view> views(cells.begin(), cells.end());
    visitor({views, line, lastLine, opensWithQuote});
}

std::size_t filledWidth(std::span<const HeadRow> rows, std::size_t usualLength) {
    std::size_t width = 0;
    for (const HeadRow& row : rows)
        if (row.cells.size() == usualLength)
            width = std::max(width, row.filledLength());
    return width;
}

FileHead readHead(const DataSource& source, std::optional<Delimiter> delimiter) {
    Candidate chosen = delimiter ? tryDelimiter(source, *delimiter) : bestCandidate(source);
    if (chosen.failure)
        throw Error(*chosen.failure);
    if (chosen.head.rows.empty())
        throw Error({source.name()},
                    "the file has no rows, only blanks and separators. Check that it was saved whole.");
    return std::move(chosen.head);
}

} // namespace indt
