#include "reading/columns/table_notes.h"

#include "base/text.h"
#include "data/name_words.h"
#include "reading/columns/column_roles.h"

#include <algorithm>
#include <map>

namespace indt {
namespace {

/// Two spellings of what is probably one category. They are never merged, since "a" and "A" may well differ.
std::optional<Message> noteOnLookalikes(const Column& column) {
    constexpr std::size_t mostCompared = 5'000;
    if (column.categories.size() > mostCompared)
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

std::string cellsText(const CellCount& cells) {
    return counted(cells.count, "cell") + ", such as " + inQuotes(cells.first) + " on line " +
           std::to_string(cells.line);
}

std::optional<Message> noteOnErrorValues(const Column& column) {
    if (column.findings.errorValues.count == 0)
        return std::nullopt;
    return "In " + inQuotes(column.name) +
           ", a spreadsheet's error values count as missing: " + cellsText(column.findings.errorValues) + ".";
}

std::optional<Message> noteOnShortYears(const Column& column) {
    if (column.findings.farShortYears.count == 0)
        return std::nullopt;
    return "In " + inQuotes(column.name) +
           ", years of two digits are taken for 1969 to 2068: " + cellsText(column.findings.farShortYears) +
           ". If some are earlier, write them in full.";
}

/// NA is also North America, and Namibia.
std::optional<Message> noteOnShortMarker(const Column& column) {
    const CellCount& markers = column.findings.shortMarkers;
    const auto isAlike = [&](const std::string& category) {
        return category.size() <= 5 && std::all_of(category.begin(), category.end(), [&](char c) {
                   return isLetter(c) && isCapital(c) == isCapital(markers.first.front());
               });
    };
    if (markers.count == 0 ||
        2 * std::count_if(column.categories.begin(), column.categories.end(), isAlike) <= std::ssize(column.categories))
        return std::nullopt;
    const std::string& like = *std::find_if(column.categories.begin(), column.categories.end(), isAlike);
    return "In " + inQuotes(column.name) + ", " + inQuotes(markers.first) + " was taken as missing in " +
           counted(markers.count, "row") + ", among categories such as " + inQuotes(like) +
           ". If it is one of them, give {missing} a list without it."_message;
}

std::optional<Message> noteOnLostOrder(const Column& column) {

    if (const CellCount& codes = column.findings.paddedCodes; codes.count > 0)
        return inQuotes(column.name) + " has leading zeros, as in " + inQuotes(codes.first) +
               ", so it is taken for codes. If they are quantities, say so with {numeric}."_message;
    if (const CellCount& words = column.findings.wordsAmongValues; words.count > 0 && !column.ignored)
        return inQuotes(column.name) +
               " is read as categories, since its numbers or dates are mixed with other text: " + cellsText(words) +
               ".";
    return std::nullopt;
}

/// Rows that are sorted by their class give it away through any column that rises with them.
std::optional<Message> noteOnCounting(const Column& column) {
    constexpr std::size_t leastRows = 20;
    const std::vector<double>& values = *column.values;
    const auto breaks = [](double before, double after) { return !(after > before) || after != std::floor(after); };
    if (column.kind != ColumnKind::Numeric || column.style != ValueStyle() || values.size() < leastRows ||
        namesTime(column.name) || areYears(values) ||
        std::adjacent_find(values.begin(), values.end(), breaks) != values.end())
        return std::nullopt;
    return inQuotes(column.name) +
           " rises with every row. If it only counts them it can flatter the scores: leave it out with {ignore}."_message;
}

std::optional<Message> noteOnIgnored(const Column& column) {
    if (!column.ignored || column.ignored == IgnoreReason::Weights)
        return std::nullopt;
    return "Ignoring " + inQuotes(column.name) + ": " + std::string(explanation(*column.ignored)) + "." +
           (column.ignored == IgnoreReason::Group
                ? " If it is a category, switch it on with {keep}, and give {split random}."_message
                : Message());
}

enum class Scope { Inputs, Used, Any };

void addForColumns(std::vector<Message>& notes, const Table& table, Scope scope,
                   std::optional<Message> (*noteOn)(const Column&)) {
    constexpr std::size_t mostListed = 10;
    std::size_t found = 0;
    for (const Column& column : table.columns) {
        const bool isTarget = &column == &table.columns[table.target];
        if (column.ignored == IgnoreReason::Asked || (column.ignored && scope != Scope::Any) ||
            (isTarget && scope == Scope::Inputs))
            continue;
        if (const auto note = noteOn(column); note && ++found <= mostListed)
            notes.push_back(*note);
    }
    if (found > mostListed)
        notes.push_back("The same goes for " + counted(found - mostListed, "more column") + ".");
}

void addOnTarget(std::vector<Message>& notes, const Table& table) {
    const Column& target = table.columns[table.target];
    const auto last = std::find_if(table.columns.rbegin(), table.columns.rend(),
                                   [](const Column& column) { return !column.ignored; });
    if (table.options.target.empty() && &*last != &target)
        notes.push_back("The target is " + inQuotes(target.name) + ", since the later column " + inQuotes(last->name) +
                        " " + std::string(obstacleToTarget(*last)) + ". {target} names another."_message);
    if (target.missing > 0)
        notes.push_back("Left out " + counted(target.missing, "row") + " without a target.");
    if (const std::vector<std::string>& names = table.giveaways; !names.empty())
        notes.push_back(inQuotes(names.front()) + " alone gives the target away" +
                        (names.size() > 1 ? ", and so does each of " +
                                                singleLine(shortened(joined(std::span(names).subspan(1), ", "), 200))
                                          : "") +
                        ". If it is not known before the target is, leave it out with {ignore}."_message);
    if (table.usableRows() > 0 && target.isConstant())
        notes.push_back("The target has only one " + std::string(table.task == Task::Regression ? "value" : "class") +
                        ", so there is nothing to learn.");
}

} // namespace

std::vector<std::string> notesOnRows(const Table& table, std::string_view consequence) {
    std::vector<std::string> notes = table.passed.notes(consequence);
    if (const CellCount& cells = table.runOnCells; cells.count > 0)
        notes.push_back("A quoted cell that opens on line " + std::to_string(cells.line) +
                        " takes in lines that look like rows. If they are rows, remove the stray quotes.");
    if (table.keptTotalLine > 0)
        notes.push_back(
            "The row on line " + std::to_string(table.keptTotalLine) +
            " is labelled as a total but does not add up, so it is used as data. If it is a total, remove it.");
    return notes;
}

std::vector<Message> notesOn(const Table& table) {
    const std::vector<std::string> onRows = notesOnRows(table);
    std::vector<Message> notes(onRows.begin(), onRows.end());
    addOnTarget(notes, table);
    if (const std::size_t weightless = table.weightlessRows(); weightless > 0)
        notes.emplace_back(counted(weightless, "row has the weight 0, and is", "rows have the weight 0, and are") +
                           " left out.");
    if (table.countedRows > 0)
        notes.emplace_back("The file is a table of counts, so it is read as " + counted(table.countedRows, "row") +
                           ".");
    addForColumns(notes, table, Scope::Any, noteOnIgnored);
    addForColumns(notes, table, Scope::Any, noteOnLostOrder);
    for (const auto noteOn : {noteOnErrorValues, noteOnShortYears, noteOnShortMarker, noteOnLookalikes})
        addForColumns(notes, table, Scope::Used, noteOn);
    addForColumns(notes, table, Scope::Inputs, noteOnCounting);
    return notes;
}

} // namespace indt
