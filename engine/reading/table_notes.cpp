#include "reading/table_notes.h"

#include "base/text.h"

#include <map>

namespace indt {
namespace {

/// Two spellings of what is probably one category. They are never merged, since "a" and "A" may well differ.
std::optional<std::string> noteOnLookalikes(const Column& column) {
    constexpr std::size_t mostCompared = 5'000;
    if (column.ignored || column.categories.size() > mostCompared)
        return std::nullopt;
    std::map<std::string, const std::string*> spellings;
    for (const std::string& name : column.categories)
        if (const auto [first, isNew] =
                spellings.emplace(looseKey(name.ends_with('.') ? name.substr(0, name.size() - 1) : name), &name);
            !isNew)
            return "In " + inQuotes(column.name) + ", " + inQuotes(*first->second) + " and " + inQuotes(name) +
                   " look alike but count as two categories. If they are one, spell them alike.";
    return std::nullopt;
}

} // namespace

std::vector<std::string> notesOn(const Table& table) {
    constexpr std::size_t mostListed = 10;
    std::vector<std::string> notes;
    if (table.layout.titleRows > 0)
        notes.push_back("Skipped " + counted(table.layout.titleRows, "title line") + " above the table.");
    if (const std::size_t lacking = table.rows - table.usableRows(); lacking > 0)
        notes.push_back("Left out " + counted(lacking, "row") + " without a target.");
    std::size_t ignored = 0;
    for (const Column& column : table.columns)
        if (column.ignored && column.ignored != IgnoreReason::Asked && ++ignored <= mostListed)
            notes.push_back("Ignoring " + inQuotes(column.name) + ": " + std::string(explanation(*column.ignored)) +
                            ".");
    if (ignored > mostListed)
        notes.push_back("Ignoring " + counted(ignored - mostListed, "more column") + ".");
    std::size_t lookalikes = 0;
    for (auto column = table.columns.begin(); column != table.columns.end() && lookalikes < mostListed; ++column)
        if (const auto note = noteOnLookalikes(*column)) {
            notes.push_back(*note);
            ++lookalikes;
        }
    return notes;
}

} // namespace indt
