#include "reading/columns/column_roles.h"

#include "base/text.h"
#include "data/limits.h"
#include "data/name_words.h"
#include "reading/columns/column_builder.h"
#include "reading/columns/column_names.h"
#include "reading/columns/row_weights.h"

#include <algorithm>
#include <set>

namespace indt {
namespace {

constexpr std::size_t leastRowsToJudge = 8;

bool isWhole(double value) {
    return std::isfinite(value) && value == std::floor(value);
}

bool hasIdentifierName(const Table& table, std::size_t column) {
    static const std::set<std::string> names{"id", "index", "row", "rowid", "rownames", "no", "no.", "#", "unnamed:0"};
    const std::string& name = table.columns[column].name;
    return names.contains(looseKey(name)) || namesIdentifier(name) ||
           (table.layout.header && table.layout.writtenNames[column] == "column 1");
}

/// Either it counts, up or down and from any start, or it has whole numbers that never repeat under a name such as
/// "id".
bool numbersRows(const Table& table, std::size_t column) {
    const std::vector<double>& values = *table.columns[column].values;
    if (!std::all_of(values.begin(), values.end(), isWhole))
        return false;
    const double step = values[1] - values[0];
    const auto skips = [&](double before, double after) { return after != before + step; };
    if (std::abs(step) == 1 && std::adjacent_find(values.begin(), values.end(), skips) == values.end())
        return hasIdentifierName(table, column) || !areYears(values);
    if (!hasIdentifierName(table, column))
        return false;
    std::vector<double> sorted = values;
    std::sort(sorted.begin(), sorted.end());
    return std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end();
}

/// How many values stand in several rows, if the column is named as an identifier, and otherwise 0.
std::size_t groupsIn(const Column& column) {
    // Fewer are the codes of a category, and too few to hold some out. A bare "subject" may also be a school's.
    const std::size_t leastGroups = namesStudySubject(column.name) ? fewValues + 1 : 5;
    if (!(namesIdentifier(column.name) || namesStudySubject(column.name)) || column.style != ValueStyle() ||
        column.problem)
        return 0;
    std::vector<double> values = *column.values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
    std::size_t distinct = 0;
    std::size_t shared = 0;
    for (auto first = values.begin(); first != values.end(); ++distinct) {
        const auto end = std::find_if(first, values.end(), [&](double value) { return value != *first; });
        shared += end - first > 1 ? 1 : 0;
        first = end;
    }
    return distinct >= leastGroups && std::ranges::all_of(values, isWhole) ? shared : 0;
}

std::optional<IgnoreReason> defaultReason(const Table& table, std::size_t index) {
    const Column& column = table.columns[index];
    const std::size_t present = table.rows - column.missing;
    if (present == 0)
        return IgnoreReason::Empty;
    if (index == 0 && table.layout.rowNames)
        return IgnoreReason::RowNames;
    const bool valuesUnread = column.kind == ColumnKind::Categorical && column.problem;
    if (present < leastRowsToJudge || column.style != ValueStyle() || valuesUnread)
        return std::nullopt;
    if (column.kind == ColumnKind::Numeric) // with two columns it is the only input, and surely meant as one
        return table.columns.size() > 2 && numbersRows(table, index) ? std::optional(IgnoreReason::RowNumber)
                                                                     : std::nullopt;
    const std::size_t distinct = column.categories.size();
    std::size_t blanks = 0;
    for (const std::string& category : column.categories)
        blanks += static_cast<std::size_t>(std::count(category.begin(), category.end(), ' '));
    if (blanks >= 3 * distinct && 2 * distinct > present)
        return IgnoreReason::FreeText;
    if (10 * distinct >= 9 * present || (distinct > 100 && 2 * distinct > present))
        return IgnoreReason::Identifier;
    return std::nullopt;
}

Task defaultTask(const Column& target, const ColumnRule& declared) {
    if (target.kind == ColumnKind::Categorical)
        return Task::Classification;
    if (declared.kind == ColumnKind::Numeric)
        return Task::Regression;
    std::set<double> distinct;
    for (const double value : *target.values)
        if (!std::isnan(value) && (!isWhole(value) || (distinct.insert(value).second && distinct.size() > fewValues)))
            return Task::Regression;
    return Task::Classification;
}

/// The columns whose values bind rows together. The one that is asked for comes first, or else the one with the most
/// groups.
std::vector<std::size_t> groupColumnsOf(const Table& table) {
    std::vector<std::size_t> counts(table.columns.size());
    std::ranges::transform(table.columns, counts.begin(), groupsIn);
    if (!table.options.group.empty())
        counts[findColumn(table.layout, table.source, "group", table.options.group)] = table.rows + 1;
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < counts.size(); ++column)
        if (counts[column] > 0)
            columns.push_back(column);
    std::ranges::stable_sort(columns, std::greater(), [&](std::size_t column) { return counts[column]; });
    return columns;
}

/// As a last column named class_id is, where no target is given.
bool mayBeClassCodes(const Table& table, std::size_t index) {
    const Column& column = table.columns[index];
    const bool isAskedGroup = !table.options.group.empty() && index == table.groups.front();
    return table.options.target.empty() && index + 1 == table.columns.size() && !isAskedGroup &&
           obstacleToTarget(column).empty() && ranked(*column.values).distinct.size() <= fewValues;
}

std::size_t lastUsableColumn(const Table& table) {
    for (const bool choosy : {true, false})
        for (std::size_t column = table.columns.size(); column-- > 0;)
            if (!table.columns[column].ignored && (!choosy || obstacleToTarget(table.columns[column]).empty()))
                return column;
    return table.columns.size() - 1;
}

} // namespace

std::string_view obstacleToTarget(const Column& column) {
    if (2 * column.missing > column.values->size())
        return "is mostly empty";
    if (column.problem)
        return {};
    if (column.isConstant())
        return "has one value throughout";
    return column.style.isTime() ? "holds dates or times" : "";
}

void assignRoles(Table& table) {
    const ReadingOptions& options = table.options;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        table.columns[column].ignored = defaultReason(table, column);
    table.groups = groupColumnsOf(table);
    for (const std::size_t column : table.groups)
        if (!mayBeClassCodes(table, column))
            table.columns[column].ignored = IgnoreReason::Group;
    for (const std::string& name : options.keep)
        table.columns[findColumn(table.layout, table.source, "keep", name)].ignored.reset();
    for (const std::string& name : options.categorical)
        table.columns[findColumn(table.layout, table.source, "categorical", name)].ignored.reset();
    for (const std::string& name : options.numeric)
        table.columns[findColumn(table.layout, table.source, "numeric", name)].ignored.reset();
    for (const std::string& name : options.ignore)
        table.columns[findColumn(table.layout, table.source, "ignore", name)].ignored = IgnoreReason::Asked;
    if (!options.weights.empty()) {
        table.weights = findColumn(table.layout, table.source, "weights", options.weights);
        if (!options.group.empty() && table.groups.front() == table.weights)
            throw Error({table.source, 0, table.columns[*table.weights].name},
                        "the column is both the {group} and the {weights}. Change one of them."_message);
        table.columns[*table.weights].ignored = IgnoreReason::Weights;
    }

    table.target = options.target.empty() ? lastUsableColumn(table)
                                          : findColumn(table.layout, table.source, "target", options.target);
    Column& target = table.columns[table.target];
    if (target.ignored == IgnoreReason::Asked && !options.target.empty())
        throw Error({table.source, 0, target.name},
                    "the column is in both {target} and {ignore}. Drop one of them."_message);
    if (table.weights == table.target)
        throw Error({table.source, 0, target.name},
                    "the column is both the {target} and the {weights}. Change one of them."_message);
    target.ignored.reset();
    if (!options.group.empty() && table.groups.front() == table.target)
        throw Error({table.source, 0, target.name},
                    "the column is both the {target} and the {group}. Change one of them."_message);
    std::erase(table.groups, table.target);
    table.task = options.task.value_or(defaultTask(target, table.layout.declared[table.target]));
}

std::optional<Error> findProblem(const Table& table) {
    std::size_t used = 0;
    for (const Column& column : table.columns) {
        const bool binds = !table.groups.empty() && &column == &table.columns[table.groups.front()];
        if ((!column.ignored || binds) && column.problem)
            return column.problem;
        used += column.ignored ? 0 : 1;
    }
    const Column& target = table.columns[table.target];
    const Place place{table.source, 0, target.name};
    if (table.columns.size() == 1)
        return Error({table.source}, "the file has a single column, and a target needs at least one more. If its "
                                     "cells are separated in another way, set {delimiter}."_message);
    if (used < 2)
        return Error({table.source}, "every column but the target is ignored. Switch one on with {keep}."_message);
    if (table.weights && target.missing < table.rows)
        if (auto problem = problemWithWeights(table, *table.weights, *target.values))
            return problem;
    if (table.usableRows() == 0)
        return Error(place, "the target has no values. Choose another with {target}."_message);
    if (table.task == Task::Regression && target.kind == ColumnKind::Categorical)
        return Error(
            place, "regression needs a target of numbers, and this one holds text. Change {task} or {target}."_message);
    if (target.categories.size() > limits::classes)
        return Error(place,
                     "the target has " + countText(target.categories.size()) +
                         " classes, and the limit is 1,000. Choose another {target}, or {task regression}."_message);
    const auto [low, high] = rangeOf(*target.values);
    if (std::isinf(low) || std::isinf(high))
        return Error(place,
                     "the target has infinite values. Remove those rows, or list inf and -inf in {missing}."_message);
    if (std::max(-low, high) > limits::value)
        return Error(place, "the target has values beyond 1e100, whose squares cannot be summed. Rescale it.");
    if (low < high && high - low < 1e-140)
        return Error(place,
                     "the target's values differ by less than 1e-140, so that squared errors vanish. Rescale it.");
    return std::nullopt;
}

} // namespace indt
