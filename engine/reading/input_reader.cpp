#include "reading/input_reader.h"

#include "base/files.h"
#include "base/text.h"
#include "data/limits.h"
#include "reading/column_reader.h"

#include <QIODevice>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace indt {
namespace {

std::size_t positionByName(const std::string& path, const Layout& layout, const Dataset& training, std::size_t input) {
    const std::string& name = training.inputs[input].name;
    std::vector<std::size_t> matches = matchingColumns(layout.names, name);
    // A near match that is exactly another training column is that other column.
    std::erase_if(matches, [&](std::size_t match) {
        const auto& known = training.fileColumns;
        return layout.names[match] != name && std::find(known.begin(), known.end(), layout.names[match]) != known.end();
    });
    if (matches.size() == 1)
        return matches.front();
    throw Error({path}, matches.empty()
                            ? "the column " + inQuotes(name) +
                                  " is missing. Add it or, if the first row is data, give --header no."
                            : "several columns could be " + inQuotes(name) + ". Rename one to match exactly.");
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

Values renumbered(const Column& column, const InputColumn& known, const std::string& path,
                  std::vector<std::string>& warnings) {
    std::unordered_map<std::string_view, double> numbers;
    for (const std::string& name : known.categories)
        numbers.emplace(name, numbers.size());
    std::vector<double> values = *column.values;
    bool warned = false;
    for (double& value : values) {
        if (std::isnan(value))
            continue;
        const auto category = static_cast<std::size_t>(value);
        const auto found = numbers.find(column.categories[category]);
        value = found == numbers.end() ? unseenCategory : found->second;
        if (found == numbers.end() && !std::exchange(warned, true))
            warnings.emplace_back(Error({path, column.firstLines[category], known.name},
                                        inQuotes(column.categories[category]) +
                                            " was not seen in training, so every test for a category answers no.")
                                      .what());
    }
    return std::make_shared<const std::vector<double>>(std::move(values));
}

} // namespace

NewRows readInputs(const std::string& path, const ReadingOptions& options, const Dataset& training,
                   const JobControl& control) {
    const auto device = openInput(path, limits::fileBytes);
    ColumnReader reader(*device, path, options, {training.fileColumns, training.decimal});
    const Layout& layout = reader.outline().layout;
    std::vector<ColumnRule> rules(layout.names.size());
    std::vector<std::size_t> positions;
    for (const InputColumn& input : training.inputs) {
        positions.push_back(
            (layout.header ? positionByName : positionByOrder)(path, layout, training, positions.size()));
        rules[positions.back()].kind = input.kind;
    }
    const Table table = reader.read(std::move(rules), control);

    NewRows rows;
    for (std::size_t input = 0; input < positions.size(); ++input) {
        const Column& column = table.columns[positions[input]];
        if (column.problem)
            throw Error(*column.problem);
        rows.values.columns.push_back(column.kind == ColumnKind::Numeric
                                          ? column.values
                                          : renumbered(column, training.inputs[input], path, rows.warnings));
    }
    return rows;
}

} // namespace indt
