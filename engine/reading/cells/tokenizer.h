#pragma once

#include "data/reading_options.h"

#include <functional>
#include <span>
#include <string_view>

// Delimited text as rows of cells.
namespace indt {

/// The number of cells up to the last that has something in it.
template <class Cells>
std::size_t filledLengthOf(const Cells& cells) {
    std::size_t length = cells.size();
    while (length > 0 && cells[length - 1].empty())
        --length;
    return length;
}

/// One row of a file, with its cells trimmed. The views last until the handler returns.
struct Record {
    std::span<const std::string_view> cells;
    std::size_t line = 0; ///< where the row starts, from 1
    std::size_t lastLine = 0;
    bool opensWithQuote = false;

    std::size_t filledLength() const { return filledLengthOf(cells); }
};

/// Returns false to end the reading early.
using RecordHandler = std::function<bool(const Record&)>;

/// Gives the next piece of a text, and an empty one at its end. It is told the line that has been reached.
using TextPieces = std::function<std::string_view(std::size_t line)>;

/// Messages call the text by that name.
void splitRecords(const std::string& name, const TextPieces& next, Delimiter delimiter, const RecordHandler& handler);

/// Splits an option's "a,b" as a CSV row, so that an item may hold a comma in quotes.
std::vector<std::string> splitList(std::string_view text);
/// The text as one CSV cell, in quotes if it needs them.
std::string quotedCell(std::string_view text);

} // namespace indt
