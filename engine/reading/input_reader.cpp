#include "reading/input_reader.h"

#include "base/files.h"
#include "base/text.h"
#include "data/limits.h"

#include <QIODevice>

#include <algorithm>
#include <unordered_map>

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

} // namespace

NewRows readInputs(const std::string& path, const ReadingOptions& options, const Dataset& training,
                   const JobControl& control) {
    const auto device = openInput(path, limits::fileBytes);
    const DataSource source{*device, path, options.encoding};
    const Layout layout = detectLayout(source, options, {training.fileColumns, training.decimal});
    const CellReader cells(options.missing, layout.numbers);
    const std::size_t count = training.inputs.size();
    std::vector<std::size_t> positions(count);
    for (std::size_t input = 0; input < count; ++input)
        positions[input] = (layout.header ? positionByName : positionByOrder)(path, layout, training, input);

    std::vector<std::vector<double>> values(count);
    std::vector<std::string> firstUnseen(count);
    std::vector<std::unordered_map<std::string_view, double>> categoryNumbers(count);
    for (std::size_t input = 0; input < count; ++input)
        for (const std::string& name : training.inputs[input].categories)
            categoryNumbers[input].emplace(name, categoryNumbers[input].size());
    const auto valueOf = [&](std::size_t input, std::string_view text, std::size_t line) {
        const InputColumn& column = training.inputs[input];
        const Cell cell = cells.read(text);
        if (cell.kind == Cell::Kind::Missing)
            return missingValue;
        if (column.kind == ColumnKind::Numeric) {
            if (cell.kind == Cell::Kind::Word)
                throw Error({path, line, column.name},
                            inQuotes(text) + " is not a number. Correct it, list it in --missing, or set --decimal.");
            return cell.number;
        }
        if (const auto found = categoryNumbers[input].find(text); found != categoryNumbers[input].end())
            return found->second;
        if (firstUnseen[input].empty())
            firstUnseen[input] =
                Error({path, line, column.name}, inQuotes(text) + " was not seen in training, so every "
                                                                  "test for a category answers no.")
                    .what();
        return unseenCategory;
    };
    const auto collect = [&](const Record& record) {
        for (std::size_t input = 0; input < count; ++input)
            values[input].push_back(valueOf(input, record.cells[positions[input]], record.line));
    };
    readDataRows(source, layout, collect, control);

    NewRows rows{.warnings = std::move(firstUnseen)};
    std::erase(rows.warnings, "");
    for (std::vector<double>& column : values)
        rows.values.columns.push_back(std::make_shared<const std::vector<double>>(std::move(column)));
    return rows;
}

} // namespace indt
