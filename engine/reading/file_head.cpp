#include "reading/file_head.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <map>

namespace indt {
namespace {

constexpr std::size_t headBytes = 1U << 17U;
constexpr std::size_t leastHeadRows = 30;

struct Candidate {
    FileHead head;
    std::optional<Error> failure;
    double regularity = 0; ///< the share of rows of the usual length
    double score = -1;
};

/// The right delimiter gives rows of one length, cells that are numbers, and few cells that hold another delimiter.
void rate(Candidate& candidate) {
    std::map<std::size_t, std::size_t> lengths;
    double cells = 0;
    double evidence = 0;
    for (const HeadRow& row : candidate.head.rows) {
        ++lengths[row.cells.size()];
        for (const std::string& cell : row.cells) {
            cells += cell.empty() ? 0 : 1;
            if (isNumberInEitherFormat(cell))
                evidence += 0.25;
            else if (cell.find_first_of(",;\t|") != std::string::npos)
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
    candidate.regularity = static_cast<double>(most) / static_cast<double>(candidate.head.rows.size());
    candidate.score = candidate.regularity + evidence / cells;
    if (candidate.head.delimiter == Delimiter::Blanks) // ordinary text is full of them
        candidate.score -= 0.3;
}

Candidate tryDelimiter(const DataSource& source, Delimiter delimiter) {
    Candidate candidate{.head = {.delimiter = delimiter}};
    std::size_t bytes = 0;
    try {
        readRecords(source, delimiter, [&](const Record& record) {
            candidate.head.rows.push_back({{record.cells.begin(), record.cells.end()}, record.line});
            for (const std::string_view cell : record.cells)
                bytes += cell.size() + 1;
            return bytes < headBytes || candidate.head.rows.size() < leastHeadRows;
        });
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) { // it counts only if this delimiter is the right one
        candidate.failure = error;
    }
    rate(candidate);
    return candidate;
}

Candidate bestCandidate(const DataSource& source) {
    Candidate best = tryDelimiter(source, Delimiter::Comma);
    for (const Delimiter delimiter : {Delimiter::Semicolon, Delimiter::Bar, Delimiter::Tab, Delimiter::Blanks}) {
        Candidate other = tryDelimiter(source, delimiter);
        const bool doubledTabs = best.head.delimiter == Delimiter::Tab && other.regularity > best.regularity &&
                                 other.head.usualLength <= best.head.usualLength;
        const bool onlyExplanation = best.score < 0 && other.score < 0 && !best.failure && other.failure &&
                                     other.head.rows.empty() && delimiter != Delimiter::Blanks;
        if (other.score > best.score || doubledTabs || onlyExplanation)
            best = std::move(other);
    }
    return best;
}

} // namespace

std::size_t HeadRow::filledLength() const {
    std::size_t length = cells.size();
    while (length > 0 && cells[length - 1].empty())
        --length;
    return length;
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
        throw Error({source.name}, "the file has no rows, only blanks and separators. Check that it was saved whole.");
    return std::move(chosen.head);
}

NumberFormat detectNumberFormat(std::span<const HeadRow> rows, const std::string& file,
                                std::optional<DecimalMark> fallback) {
    std::size_t onlyPoint = 0;
    std::size_t onlyComma = 0;
    std::optional<Error> doubt;
    for (const HeadRow& row : rows)
        for (const std::string& cell : row.cells) {
            const auto point = parseNumber(cell, {DecimalMark::Point, true});
            const auto comma = parseNumber(cell, {DecimalMark::Comma, true});
            onlyPoint += point && !comma ? 1 : 0;
            onlyComma += comma && !point ? 1 : 0;
            if (point && comma && !doubt && cell.find(',') != std::string::npos)
                doubt = Error({file, row.line}, inQuotes(cell) + " may be " + exactText(*point) + " or " +
                                                    exactText(*comma) +
                                                    ". Say which with --decimal point or --decimal comma.");
        }
    if (onlyPoint + onlyComma > 0) // with both marks in use, "1,234" stays in doubt and is reported as a word
        return {onlyComma > onlyPoint ? DecimalMark::Comma : DecimalMark::Point, onlyPoint == 0 || onlyComma == 0};
    if (doubt && !fallback)
        throw Error(*doubt);
    return doubt ? NumberFormat{*fallback, true} : NumberFormat{};
}

} // namespace indt
