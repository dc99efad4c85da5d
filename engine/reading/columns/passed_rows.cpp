#include "reading/columns/passed_rows.h"

#include "base/text.h"
#include "reading/cells/tokenizer.h"

#include <algorithm>

namespace indt {

void PassedRows::add(Reason reason, const Record& row, Delimiter delimiter) {
    constexpr int mostOfAKind = 10;
    if (!runs_.empty() && runs_.back().reason == reason && runs_.back().lastLine + 1 == row.line) {
        runs_.back().lastLine = row.lastLine;
        return;
    }
    if (std::count_if(runs_.begin(), runs_.end(), [&](const Run& run) { return run.reason == reason; }) >=
        mostOfAKind) {
        ++unlisted_;
        return;
    }
    const std::vector<std::string> cells(row.cells.begin(),
                                         row.cells.begin() + static_cast<std::ptrdiff_t>(row.filledLength()));
    const auto later =
        std::find_if(runs_.begin(), runs_.end(), [&](const Run& run) { return run.firstLine > row.line; });
    runs_.insert(
        later, {reason, row.line, row.lastLine, inQuotes(joined(cells, std::string(1, static_cast<char>(delimiter))))});
}

std::vector<std::string> PassedRows::notes(std::string_view consequence) const {
    constexpr std::array<std::pair<const char*, const char*>, 7> words{{
        {"a title", "titles"},
        {"a comment", "comments"},
        {"a row of units", "rows of units"},
        {"the header again", "the header again"},
        {"a total", "totals"},
        {"a footer", "a footer"},
        {"an empty row", "empty rows"},
    }};
    std::vector<std::string> notes;
    for (const Run& run : runs_) {
        const auto& [one, many] = words[static_cast<std::size_t>(run.reason)];
        const std::string first = std::to_string(run.firstLine);
        const std::string lines = run.firstLine == run.lastLine
                                      ? "line " + first + ", " + one
                                      : "lines " + first + " to " + std::to_string(run.lastLine) + ", " + many;
        notes.push_back("Passed over " + lines + std::string(consequence) +
                        (run.reason == Reason::Empty ? "" : ": " + run.text) + ".");
    }
    if (unlisted_ > 0)
        notes.push_back("Passed over " + counted(unlisted_, "more row") + " of these kinds" + std::string(consequence) +
                        ".");
    return notes;
}

} // namespace indt
