#include "reading/columns/new_rows.h"

#include "base/text.h"
#include "reading/columns/column_builder.h"
#include "reading/columns/column_names.h"

#include <algorithm>
#include <unordered_map>

namespace indt {
namespace {

/// The columns that may be the one that training knew by this name.
std::vector<std::size_t> candidatesFor(std::span<const std::string> names, const std::vector<std::string>& known,
                                       std::size_t position) {
    std::vector<std::size_t> matches = matchingColumns(names, known[position]);
    // A near match that is exactly another training column is that other column.
    std::erase_if(matches, [&](std::size_t match) {
        return names[match] != known[position] && std::find(known.begin(), known.end(), names[match]) != known.end();
    });
    return matches;
}

std::optional<std::string> noteOnUnseen(const std::string& source, const Column& column,
                                        const std::vector<double>& values) {
    const auto first = std::find(values.begin(), values.end(), unseenCategory);
    if (first == values.end())
        return std::nullopt;
    const auto category = static_cast<std::size_t>((*column.values)[first - values.begin()]);
    const auto cells = static_cast<std::size_t>(std::count(first, values.end(), unseenCategory));
    return Error({source, column.firstLines[category], column.name},
                 inQuotes(column.categories[category]) +
                     " was not seen in training, so every test for a category answers no. The column has " +
                     counted(cells, "unseen cell") + " among " + countText(values.size()) + ".")
        .what();
}

} // namespace

std::vector<std::size_t> candidatesFor(std::span<const std::string> names, const Dataset& training,
                                       const InputColumn& column) {
    // Its name in the training file comes first, since the new rows are likely of that kind.
    const std::vector<std::size_t> matches = candidatesFor(names, training.writtenColumns, column.position);
    return matches.empty() ? candidatesFor(names, training.fileColumns, column.position) : matches;
}

ColumnRule ruleFor(const InputColumn& input, std::optional<DateOrder> order, const ReadingOptions& options,
                   const Dataset& training) {
    ColumnRule rule{input.kind, input.style.unit, input.style.sign, order ? order : input.style.order};
    rule.categories = input.categories;
    if (options.missing != training.reading.missing) // markers given for this file outrank training
        std::erase_if(rule.categories, [cells = CellReader(options.missing, {})](const std::string& category) {
            return cells.read(category).kind == Cell::Kind::Missing;
        });
    std::sort(rule.categories.begin(), rule.categories.end());
    return rule;
}

std::vector<double> knownNumbers(const Column& column, NumberFormat format, const InputColumn& known,
                                 NumberFormat knownFormat) {
    std::unordered_map<std::string_view, double> bySpelling;
    std::unordered_map<std::string, double> byKey;
    for (const std::string& category : known.categories) {
        const auto number = static_cast<double>(&category - known.categories.data());
        bySpelling.emplace(category, number);
        if (const auto [entry, isNew] = byKey.emplace(categoryKey(category, knownFormat), number); !isNew)
            entry->second = unseenCategory;
    }
    std::vector<double> numbers;
    const auto keyOf = [&](const std::string& category) {
        const auto code = known.style.wholeCodes ? parseNumber(category, format) : std::nullopt;
        return code ? exactText(std::trunc(*code) + 0.0) : categoryKey(category, format);
    };
    for (const std::string& category : column.categories)
        if (const auto spelled = bySpelling.find(category); spelled != bySpelling.end())
            numbers.push_back(spelled->second);
        else if (const auto keyed = byKey.find(keyOf(category)); keyed != byKey.end())
            numbers.push_back(keyed->second);
        else
            numbers.push_back(unseenCategory);
    return numbers;
}

void addInput(NewRows& rows, const std::string& source, const Column& column, NumberFormat format,
              const InputColumn& known, const Dataset& training) {
    if (column.problem)
        throw Error(*column.problem);
    Values values = column.values;
    if (column.kind == ColumnKind::Categorical) {
        values = mapped(values, knownNumbers(column, format, known, {training.decimal, true}));
        if (const auto note = noteOnUnseen(source, column, *values); note && !known.categories.empty())
            rows.warnings.push_back(*note);
    }
    rows.values.columns.push_back(std::move(values));
}

NewRows readTypedRow(std::span<const std::string> cells, const Dataset& training) {
    NewRows row;
    std::vector<std::string> names;
    const CellReader reader(training.reading.missing, {training.decimal, true});
    for (const InputColumn& input : training.inputs) {
        const std::string_view text = trimmed(cells[names.size()]);
        names.push_back(input.name);
        ColumnBuilder builder({{}, 0, input.name}, 1, ruleFor(input, {}, training.reading, training), reader);
        builder.add(text, 0);
        const Column column = builder.finish();
        if (column.problem)
            throw Error(inQuotes(input.name) + " holds " + describe(input.style) + ", and " + inQuotes(text) +
                        " is none. Correct it, or leave it empty for a missing value.");
        addInput(row, "The typed row", column, {training.decimal, true}, input, training);
    }
    row.texts.emplace(std::move(names));
    for (const std::string& cell : cells)
        row.texts->append(trimmed(cell));
    return row;
}

} // namespace indt
