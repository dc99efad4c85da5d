#include "reading/input_reader.h"

#include "base/digits.h"
#include "base/text.h"
#include "data/limits.h"
#include "reading/column_reader.h"
#include "reading/columns/column_names.h"
#include "reading/columns/row_weights.h"
#include "reading/columns/table_notes.h"
#include "reading/settled_roles.h"
#include "reading/source/data_file.h"

#include <algorithm>

namespace indt {
namespace {

std::size_t positionByName(const std::string& path, const Layout& layout, const Dataset& training, std::size_t input) {
    const InputColumn& column = training.inputs[input];
    const std::vector<std::size_t> matches = candidatesFor(layout.names, training, column);
    if (matches.size() == 1)
        return matches.front();
    throw Error(
        {path},
        matches.empty()
            ? "the column " + inQuotes(column.name) +
                  " is missing. Add it, {rename} another to it or, if the first row is data, give {header no}."_message
            : "several columns could be " + inQuotes(column.name) + ". Rename one to match exactly.");
}

std::size_t positionByOrder(const std::string& path, const Layout& layout, const Dataset& training, std::size_t input) {
    const std::size_t width = layout.names.size();
    const std::size_t position = training.inputs[input].position;
    if (width == training.fileColumns.size())
        return position;
    if (width + 1 == training.fileColumns.size())
        return position > training.targetColumn.position ? position - 1 : position;
    if (width == training.inputs.size())
        return input;
    throw Error({path}, "there is no header, so columns go by position, but the file has " + counted(width, "column") +
                            " and the training file had " + countText(training.fileColumns.size()) +
                            ". Add a header, or give the same columns, with or without the target.");
}

/// Where training read "45%" as 45, a bare 0.45 may mean the same. It does in a workbook's cell that shows it so.
void matchPercentages(Table& table, std::size_t position, const InputColumn& known,
                      const std::vector<double>& trained) {
    Column& column = table.columns[position];
    const CellCount& bare = column.findings.bareNumbers;
    if (known.style.sign != "%" || bare.count == 0 || column.problem)
        return;
    if (position < table.layout.percentColumns.size() && table.layout.percentColumns[position]) {
        constexpr int digitsOfASheet = 15;
        std::vector<double> values = *column.values;
        for (double& value : values)
            value = std::isfinite(value) ? roundedToDigits(100 * value, digitsOfASheet) : value;
        column.values = std::make_shared<const std::vector<double>>(std::move(values));
        return;
    }
    const auto isBeyondOne = [](double value) { return std::abs(value) > 1; };
    const bool trainedBeyondOne =
        trained.empty() || 2 * std::ranges::count_if(trained, isBeyondOne) > std::ssize(trained);
    if (trainedBeyondOne && std::ranges::none_of(*column.values, isBeyondOne))
        column.problem = Error({table.source, bare.line, column.name},
                               inQuotes(bare.first) +
                                   " may be a fraction, where training had per cents. Write the column with % signs.");
}

LayoutHints hintsFrom(const Dataset& training) {
    LayoutHints hints{.names = training.fileColumns, .emptyRowsAreData = true};
    hints.names.insert(hints.names.end(), training.writtenColumns.begin(), training.writtenColumns.end());
    if (training.decimalKnown)
        hints.decimal = training.decimal;
    return hints;
}

/// Of a column of the training file that new rows need not have.
std::optional<std::size_t> positionOfKnown(const Layout& layout, bool named, const Dataset& training,
                                           std::size_t position) {
    if (!named)
        return layout.names.size() == training.fileColumns.size() ? std::optional(position) : std::nullopt;
    const std::vector<std::size_t> matches = candidatesFor(layout.names, training, {.position = position});
    return matches.size() == 1 ? std::optional(matches.front()) : std::nullopt;
}

std::optional<std::size_t> positionOfTarget(const Table& outline, bool named, const Dataset& training) {
    const Layout& layout = outline.layout;
    if (!outline.options.target.empty())
        return findColumn(layout, outline.source, "target", outline.options.target);
    return positionOfKnown(layout, named, training, training.targetColumn.position);
}

std::optional<std::size_t> positionOfWeights(const Table& outline, bool named, const Dataset& training) {
    const Layout& layout = outline.layout;
    if (!outline.options.weights.empty())
        return findColumn(layout, outline.source, "weights", outline.options.weights);
    return training.weights ? positionOfKnown(layout, named, training, training.weightPosition) : std::nullopt;
}

/// Rows are weighed as in training, if the file has that column.
void addWeights(NewRows& rows, const Table& table, std::optional<std::size_t> position, const Dataset& training) {
    NewTarget& target = rows.target;
    if (position) {
        target.problem = problemWithWeights(table, *position, *target.values);
        target.weights = table.columns[*position].values;
        if (target.problem)
            target.values = nullptr;
    } else if (training.weights) {
        rows.warnings.push_back("Training weighed its rows by " +
                                inQuotes(training.fileColumns[training.weightPosition]) +
                                ". This file has no such column, so each row counts once in the scores.");
    }
}

NewTarget targetIn(const Table& table, std::optional<std::size_t> position, const Dataset& training) {
    const InputColumn& known = training.targetColumn;
    if (!position)
        return {
            .problem = Error(
                {table.source},
                "the target " + inQuotes(known.name) +
                    " is missing, so there is nothing to score. Add it, or name its column with {target}."_message)};
    const Column& column = table.columns[*position];
    NewTarget target{column.values, known.categories, position, column.problem};
    const Place place{table.source, 0, column.name};
    if (column.kind == ColumnKind::Categorical) {
        std::vector<double> numbers = knownNumbers(column, table.layout.numbers, known, {training.decimal, true});
        for (std::size_t at = 0; at < numbers.size(); ++at)
            if (numbers[at] == unseenCategory) {
                numbers[at] = static_cast<double>(target.classes.size());
                target.classes.push_back(column.categories[at]);
            }
        target.values = mapped(column.values, numbers);
        const std::size_t others = target.classes.size() - known.categories.size();
        if (others > limits::classes || (others > 0 && others == numbers.size()))
            target.problem =
                Error(place, "its values, such as " + inQuotes(target.classes.back()) +
                                 ", are not the model's classes, such as " + inQuotes(known.categories.front()) +
                                 ". Write them alike, or give another {target}."_message);
    }
    if (!target.problem && column.missing == table.rows)
        target.problem = Error(place, "the target has no values, so there is nothing to score.");
    if (target.problem)
        target.values = nullptr;
    return target;
}

} // namespace

NewRows readInputs(const std::string& path, const ReadingOptions& options, const Dataset& training, RowExtras extras,
                   const JobControl& control) {
    ColumnReader reader(openDataFile(path), options, hintsFrom(training), control);
    if (extras.texts)
        reader.keepTexts();
    const Layout& layout = reader.outline().layout;
    const bool named = layout.header || !options.rename.empty();
    std::vector<ColumnRule> rules = layout.declared;
    std::vector<std::size_t> positions;
    for (const InputColumn& input : training.inputs) {
        const std::size_t position =
            (named ? positionByName : positionByOrder)(path, layout, training, positions.size());
        if (std::find(positions.begin(), positions.end(), position) != positions.end())
            throw Error(
                {path, 0, layout.names[position]},
                "this could be either of two columns of the training file. Name the columns as they were there.");
        positions.push_back(position);
        rules[position] =
            ruleFor(input, options.dateOrder ? options.dateOrder : rules[position].order, options, training);
    }
    requireSettledRoles(reader.outline(), positions, training);
    const auto target = extras.target ? positionOfTarget(reader.outline(), named, training) : std::nullopt;
    if (target && std::ranges::count(positions, *target) > 0)
        throw Error({path, 0, layout.names[*target]},
                    "the model takes this column as an input. Give another {target}."_message);
    if (target)
        rules[*target] = ruleFor(training.targetColumn, options.dateOrder, options, training);
    Table table = reader.read(rules, control);
    for (std::size_t input = 0; input < positions.size(); ++input)
        matchPercentages(table, positions[input], training.inputs[input], *training.values.columns[input]);
    if (target)
        matchPercentages(table, *target, training.targetColumn, *training.target);

    NewRows rows{.warnings = notesOnRows(table, ", without an answer")};
    for (std::size_t input = 0; input < positions.size(); ++input)
        addInput(rows, path, table.columns[positions[input]], table.layout.numbers, training.inputs[input], training);
    if (extras.target)
        rows.target = targetIn(table, target, training);
    if (rows.target.values)
        addWeights(rows, table, positionOfWeights(reader.outline(), named, training), training);
    rows.texts = std::move(table.texts);
    return rows;
}

} // namespace indt
