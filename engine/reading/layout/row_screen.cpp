#include "reading/layout/row_screen.h"

#include "base/error.h"
#include "base/text.h"
#include "reading/layout/total_labels.h"

#include <algorithm>
#include <utility>

namespace indt {
namespace {

using Reason = PassedRows::Reason;

constexpr std::size_t longestFooter = 100;

bool isLabelled(std::string_view text) {
    return text.ends_with(':') || text.find(": ") != std::string_view::npos;
}

/// "Source: the office", "* estimated", "(40 rows)", or several words.
bool readsAsSentence(std::string_view text) {
    const bool symbol =
        text.find_first_of("*(`[=_") == 0 || text.starts_with("--") || text.starts_with("©") || text.starts_with("†");
    return symbol || isLabelled(text) || std::count(text.begin(), text.end(), ' ') >= 3;
}

} // namespace

void TableShape::learnFrom(std::span<const HeadRow> dataRows) {
    std::vector<int> lead(width); // of values over words
    std::size_t marked = 0;
    std::size_t sentences = 0;
    for (const HeadRow& row : dataRows) {
        if (row.cells.size() < width || row.filledLength() < std::min<std::size_t>(width, 2))
            continue;
        marked += row.mark() == Mark::Plain ? 1 : 0;
        sentences += readsAsSentence(row.cells.front()) ? 1 : 0;
        for (std::size_t column = 0; column < width && row.mark() != Mark::Plain; ++column)
            if (const Look look = cells.lookOf(row.cells[column]); look != Look::Missing)
                lead[column] += look == Look::Word ? -1 : 1;
    }
    for (std::size_t column = 0; column < width; ++column)
        if (lead[column] > 0)
            valueColumns.push_back(column);
    marksAreData = 3 * marked > dataRows.size();
    sentencesAreData = 5 * sentences > dataRows.size();
}

void RowScreen::take(const Record& row) {
    const std::size_t gapStart = std::exchange(nextLine_, row.lastLine + 1);
    const bool afterGap = std::exchange(afterEmptyRow_, row.filledLength() == 0) || row.line > gapStart;
    // In a file of one column, a blank line is an empty row.
    if (shape_.width == 1 && row.line > gapStart && gapStart > 0 && row.line >= shape_.firstDataLine)
        takeEmptyRows(gapStart, row.line - 1);
    if (afterEmptyRow_)
        return takeEmptyRows(row.line, row.line);
    if (row.line < shape_.firstDataLine)
        return;
    if (repeatsTop(row)) {
        passFooter();
        return passed_.add(Reason::Repeat, row, shape_.delimiter);
    }
    if (isComment(row))
        return passed_.add(Reason::Comment, row, shape_.delimiter);
    // Where a row may lack all its cells, a gap does not make a footer of a row that lacks all but one.
    const bool setApart =
        !waiting_.empty() || (afterGap && !(shape_.emptyRowsAreData && lengthOf(row) == shape_.width));
    if (waiting_.size() < longestFooter && mayBeFooter(row, setApart))
        return waiting_.push_back(HeadRow(row));
    handOverWaiting();
    handOver(row);
}

void RowScreen::takeEmptyRows(std::size_t firstLine, std::size_t lastLine) {
    if (!shape_.emptyRowsAreData || firstLine < shape_.firstDataLine)
        return passed_.add(Reason::Empty, {.line = firstLine, .lastLine = lastLine}, shape_.delimiter);
    const std::vector<std::string_view> cells(std::max(shape_.width, shape_.usualLength));
    for (std::size_t line = firstLine; line <= lastLine; ++line) {
        const Record row{.cells = cells, .line = line, .lastLine = line};
        if (waiting_.size() >= longestFooter)
            handOverWaiting();
        if (waiting_.empty())
            handOver(row);
        else // it is a part of the footer, unless data follows
            waiting_.emplace_back(row);
    }
}

void RowScreen::passFooter() {
    for (const HeadRow& row : std::exchange(waiting_, {}))
        row.visit([&](const Record& record) { passed_.add(Reason::Footer, record, shape_.delimiter); });
}

void RowScreen::handOverWaiting() {
    for (const HeadRow& row : waiting_)
        row.visit([&](const Record& record) { handOver(record); });
    waiting_.clear();
}

std::size_t RowScreen::lengthOf(const Record& row) const {
    std::size_t length = row.cells.size();
    if (length == shape_.width && shape_.usualLength > shape_.width && row.cells.back().empty())
        --length;
    while (length > shape_.width && row.cells[length - 1].empty())
        --length;
    return length;
}

void RowScreen::handOver(const Record& row) const {
    if (const std::size_t length = lengthOf(row); length != shape_.width)
        throw Error({shape_.file, row.line},
                    "the row has " + counted(length, "cell") + ", but the table has " +
                        counted(shape_.width, "column") +
                        ". Mend or remove the row, put quotes around cells that hold the separator, or set "
                        "{delimiter}."_message);
    handler_({row.cells.first(shape_.width), row.line, row.lastLine});
}

RowScreen::Fit RowScreen::fitOf(const Record& row) const {
    Fit fit;
    for (const std::size_t column : shape_.valueColumns)
        if (const Look look = column < row.cells.size() ? shape_.cells.lookOf(row.cells[column]) : Look::Missing;
            look != Look::Missing)
            ++(look == Look::Word ? fit.words : fit.values);
    return fit;
}

bool RowScreen::repeatsTop(const Record& row) const {
    const auto isSame = [](std::string_view cell, const std::string& name) {
        if (cell.starts_with(byteOrderMark)) // as where files were joined, and then a quote is no longer first
            cell.remove_prefix(byteOrderMark.size());
        return sameLetters(cell, name) || (cell.starts_with('"') && cell == '"' + name + '"');
    };
    const auto cells = row.cells.first(row.filledLength());
    return std::any_of(shape_.top.begin(), shape_.top.end(), [&](const HeadRow& top) {
        return cells.size() == top.filledLength() &&
               std::equal(cells.begin(), cells.end(), top.cells.begin(), isSame) &&
               !std::all_of(cells.begin(), cells.end(), isNumberInEitherFormat);
    });
}

bool RowScreen::isComment(const Record& row) const {
    const Mark mark = markOf(row.cells.front(), row.opensWithQuote);
    if (mark == Mark::None || shape_.cells.read(row.cells.front()).isMissing())
        return false;
    const Fit fit = fitOf(row);
    if (lengthOf(row) != shape_.width)
        return mark == Mark::Plain || startsWithValues() || fit.values == 0;
    if (startsWithValues())
        return mark == Mark::Plain || fit.values == 0;
    if (mark == Mark::Glued || shape_.marksAreData || !row.cells.front().starts_with('#'))
        return false;
    if ((row.filledLength() == 1 && shape_.width > 1) || fit.words > 0)
        return true;
    throw Error({shape_.file, row.line},
                "this row could be a comment or data. Remove it or, if it is data, put quotes around its first cell.");
}

bool RowScreen::mayBeFooter(const Record& row, bool setApart) const {
    const std::string_view first = row.cells.front();
    const bool full = lengthOf(row) == shape_.width;
    const bool lone = row.filledLength() == 1 && shape_.width > 1;
    if (first.empty() || (full && !lone && (shape_.valueColumns.empty() || (isDigit(first.front()) && !setApart))))
        return false;
    if (!full && !lone && row.filledLength() > shape_.width && row.cells.size() == shape_.usualLength)
        return false;                                                     // it is the header that does not fit
    const bool byBlanks = shape_.delimiter == Delimiter::Blanks && !full; // which cut a sentence into its words
    const bool sentence = !shape_.sentencesAreData && readsAsSentence(first);
    if (full && !lone && !sentence)
        return false;
    const Fit fit = fitOf(row);
    if (full && !lone)
        return fit.words > 0 && fit.values == 0;
    if (!full && labelOf(first) == Label::Sum)
        return true;
    if (fit.values > (isLabelled(first) || (byBlanks && fit.words > 0) ? 1U : 0U))
        return false;
    // A number or a date that was cut short has digits and no letters.
    const bool cutValue =
        std::any_of(first.begin(), first.end(), isDigit) && std::none_of(first.begin(), first.end(), isLetter);
    if (lone && (cutValue || shape_.cells.read(first).isMissing()))
        return false;
    const bool unlikeValues =
        startsWithValues() && fit.words > 0 && (lone || byBlanks || first.find(' ') != std::string_view::npos);
    return setApart || sentence || unlikeValues;
}

} // namespace indt
