#include "data/dataset.h"

#include "base/random.h"

#include <algorithm>
#include <numeric>
#include <queue>

namespace indt {
namespace {

Values selectRows(const Values& values, const Rows& rows) {
    if (rows.size() == values->size())
        return values;
    std::vector<double> selected(rows.size());
    std::transform(rows.begin(), rows.end(), selected.begin(), [&](Row row) { return (*values)[row]; });
    return std::make_shared<const std::vector<double>>(std::move(selected));
}

Column columnOf(const InputColumn& input, const Values& values) {
    const auto missing = std::count_if(values->begin(), values->end(), [](double value) { return std::isnan(value); });
    return {input.name, input.kind, input.categories, values, static_cast<std::size_t>(missing)};
}

} // namespace

Rows allRows(std::size_t count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

Dataset makeDataset(const Table& table) {
    if (table.problem)
        throw Error(*table.problem);
    Dataset data{.source = table.source,
                 .reading = table.options,
                 .decimal = table.layout.numbers.decimal,
                 .fileColumns = table.layout.names,
                 .fileRows = allRows(table.rows)};
    std::erase_if(data.fileRows, [&](Row row) { return std::isnan((*table.columns[table.target].values)[row]); });
    for (std::size_t position = 0; position < table.columns.size(); ++position) {
        const Column& column = table.columns[position];
        if (column.ignored)
            continue;
        InputColumn input{column.name, column.kind, column.categories, position};
        if (position == table.target) {
            data.targetColumn = std::move(input);
            data.target = selectRows(column.values, data.fileRows);
        } else {
            data.inputs.push_back(std::move(input));
            data.values.columns.push_back(selectRows(column.values, data.fileRows));
        }
    }
    return data;
}

Table tableOf(const Dataset& data) {
    Table table{.source = data.source, .options = data.reading, .rows = data.rows(), .task = data.task()};
    for (std::size_t input = 0; input < data.inputs.size(); ++input)
        table.columns.push_back(columnOf(data.inputs[input], data.values.columns[input]));
    table.target = table.columns.size();
    table.columns.push_back(columnOf(data.targetColumn, data.target));
    for (const Column& column : table.columns)
        table.layout.names.push_back(column.name);
    return table;
}

RowSplit splitRows(const Dataset& data, double heldOutFraction, std::uint64_t seed) {
    const std::vector<double>& target = *data.target;
    const bool stratified = data.task() == Task::Classification;
    std::vector<Rows> strata(stratified ? data.targetColumn.categories.size() : 1);
    for (Row row = 0; row < target.size(); ++row)
        strata[stratified ? static_cast<std::size_t>(target[row]) : 0].push_back(row);

    Random random(seed, Stream::Split);
    std::vector<bool> heldOut(target.size());
    // Rows go one at a time to the class that is furthest below its share, so that rounding does not add up.
    std::vector<std::size_t> taken(strata.size());
    std::priority_queue<std::pair<double, std::size_t>> owed;
    const auto offer = [&](std::size_t stratum) {
        if (taken[stratum] + 1 < strata[stratum].size())
            owed.emplace(heldOutFraction * static_cast<double>(strata[stratum].size()) -
                             static_cast<double>(taken[stratum]),
                         stratum);
    };
    for (std::size_t stratum = 0; stratum < strata.size(); ++stratum) {
        random.shuffle(strata[stratum]);
        offer(stratum);
    }
    for (auto wanted = std::llround(heldOutFraction * static_cast<double>(target.size())); wanted > 0 && !owed.empty();
         --wanted) {
        const std::size_t stratum = owed.top().second;
        owed.pop();
        heldOut[strata[stratum][taken[stratum]++]] = true;
        offer(stratum);
    }
    RowSplit split;
    for (Row row = 0; row < target.size(); ++row)
        (heldOut[row] ? split.heldOut : split.training).push_back(row);
    return split;
}

} // namespace indt
