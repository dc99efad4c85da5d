#include "reading/columns/table.h"

#include "base/text.h"
#include "reading/columns/row_weights.h"

#include <algorithm>

namespace indt {
namespace {

Column columnOf(const InputColumn& input, const Values& values) {
    const auto missing = std::count_if(values->begin(), values->end(), [](double value) { return std::isnan(value); });
    return {.name = input.name,
            .kind = input.kind,
            .categories = input.categories,
            .values = values,
            .missing = static_cast<std::size_t>(missing),
            .style = input.style};
}

} // namespace

bool Column::isConstant() const {
    const auto first = std::find_if(values->begin(), values->end(), [](double value) { return !std::isnan(value); });
    return std::all_of(first, values->end(), [&](double value) { return std::isnan(value) || value == *first; });
}

std::string Column::text(std::size_t row) const {
    const double value = (*values)[row];
    if (std::isnan(value))
        return {};
    return kind == ColumnKind::Numeric ? valueText(value, style) : categories[static_cast<std::size_t>(value)];
}

std::size_t Table::weightlessRows() const {
    if (!weights || columns[*weights].kind != ColumnKind::Numeric)
        return 0;
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows; ++row)
        count += (*columns[*weights].values)[row] == 0 && !std::isnan((*columns[target].values)[row]) ? 1 : 0;
    return count;
}

ReadingOptions findingsOf(const Table& table) {
    return {.task = table.task,
            .delimiter = table.layout.delimiter,
            .decimal = table.layout.numbers.decimal,
            .header = table.layout.header,
            .sheet = table.layout.sheets.chosen};
}

std::string_view explanation(IgnoreReason reason) {
    switch (reason) {
    case IgnoreReason::Asked: return "you asked to ignore it";
    case IgnoreReason::RowNumber: return "it numbers the rows";
    case IgnoreReason::RowNames: return "the header is a name short, so it holds the rows' names";
    case IgnoreReason::Identifier: return "it is an identifier: nearly every row has its own value";
    case IgnoreReason::FreeText: return "it is free text";
    case IgnoreReason::Empty: return "it is empty";
    case IgnoreReason::Group: return "it says which rows belong together";
    case IgnoreReason::Weights: return "it holds the rows' weights";
    }
    return {};
}

Dataset makeDataset(const Table& table) {
    if (table.problem)
        throw Error(*table.problem);
    Dataset data{.source = table.source,
                 .reading = table.options,
                 .decimal = table.layout.numbers.decimal,
                 .decimalKnown = table.layout.decimalKnown,
                 .fileColumns = table.layout.names,
                 .writtenColumns = table.layout.writtenNames,
                 .fileRows = allRows(table.rows)};
    std::erase_if(data.fileRows, [&](Row row) { return std::isnan((*table.columns[table.target].values)[row]); });
    if (table.weights) {
        const Values& weights = table.columns[*table.weights].values;
        std::erase_if(data.fileRows, [&](Row row) { return (*weights)[row] == 0; });
        data.weights = selectRows(weights, data.fileRows);
        data.weightPosition = *table.weights;
    }
    for (std::size_t position = 0; position < table.columns.size(); ++position) {
        const Column& column = table.columns[position];
        if (column.ignored)
            continue;
        InputColumn input{column.name, column.kind, column.categories, position, column.style, column.spellings};
        if (position == table.target) {
            data.targetColumn = std::move(input);
            data.target = selectRows(column.values, data.fileRows);
        } else {
            data.inputs.push_back(std::move(input));
            data.values.columns.push_back(selectRows(column.values, data.fileRows));
        }
    }
    for (const std::size_t position : table.groups) {
        const Column& column = table.columns[position];
        data.groups.push_back({{column.name, column.kind, column.categories, position, column.style},
                               selectRows(column.values, data.fileRows)});
    }
    return withCountsSpeltOut(std::move(data));
}

Table tableOf(const Dataset& data) {
    Table table{.source = data.source, .options = data.reading, .rows = data.rows(), .task = data.task()};
    for (std::size_t input = 0; input < data.inputs.size(); ++input)
        table.columns.push_back(columnOf(data.inputs[input], data.values.columns[input]));
    table.target = table.columns.size();
    table.columns.push_back(columnOf(data.targetColumn, data.target));
    for (const Column& column : table.columns)
        table.layout.names.push_back(column.name);
    table.layout.writtenNames = table.layout.names;
    return table;
}

} // namespace indt
