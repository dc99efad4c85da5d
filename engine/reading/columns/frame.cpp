#include "reading/columns/frame.h"

#include "base/text.h"
#include "data/limits.h"
#include "reading/columns/column_builder.h"
#include "reading/columns/column_names.h"
#include "reading/columns/column_roles.h"
#include "reading/columns/completion.h"

#include <algorithm>

namespace indt {
namespace {

/// Python writes its numbers with a point.
constexpr NumberFormat frameNumbers{DecimalMark::Point, false};

Column numbersOf(const FrameColumn& source) {
    const auto missing = std::ranges::count_if(*source.numbers, [](double value) { return std::isnan(value); });
    return {.name = source.name,
            .values = source.numbers,
            .missing = static_cast<std::size_t>(missing),
            .style = source.style};
}

Column categoriesOf(const FrameColumn& source) {
    Column column{.name = source.name,
                  .kind = ColumnKind::Categorical,
                  .categories = source.labels,
                  .firstLines = std::vector<std::size_t>(source.labels.size())};
    std::vector<double> values(source.codes.size(), missingValue);
    for (std::size_t row = values.size(); row-- > 0;)
        if (const std::int32_t code = source.codes[row]; code >= 0) {
            values[row] = code;
            column.firstLines.at(code) = row + 1;
        } else {
            ++column.missing;
        }
    column.values = std::make_shared<const std::vector<double>>(std::move(values));
    return column;
}

void addCells(const FrameColumn& source, ColumnBuilder& builder) {
    std::size_t line = 0;
    for (const double number : spanOf(source.numbers))
        builder.add(std::isnan(number) ? "" : valueText(number, source.style), ++line);
    for (const std::int32_t code : source.codes)
        builder.add(code < 0 ? std::string_view() : trimmed(source.labels.at(code)), ++line);
}

/// A column that is of the kind that its rule asks for stays as it is. Any other is read from its cells' texts.
Column columnOf(const Frame& frame, const FrameColumn& source, const ColumnRule& rule, const CellReader& cells) {
    if (source.kind == FrameColumn::Kind::Numbers && rule.kind != ColumnKind::Categorical)
        return numbersOf(source);
    if (source.kind == FrameColumn::Kind::Categories && rule.kind != ColumnKind::Numeric)
        return categoriesOf(source);
    ColumnBuilder builder({frame.name, 0, source.name}, frame.rows, rule, cells);
    addCells(source, builder);
    if (auto second = builder.secondAttempt()) {
        addCells(source, *second);
        return second->finish();
    }
    return builder.finish();
}

void requireLikeUnit(const Frame& frame, const FrameColumn& source, const InputColumn& known) {
    const auto isMoment = [](const ValueStyle& style) {
        return style.unit == Unit::Date || style.unit == Unit::Timestamp;
    };
    const auto isPresent = [](double value) { return !std::isnan(value); };
    if (known.kind == ColumnKind::Numeric && isMoment(source.style) != isMoment(known.style) &&
        std::ranges::any_of(spanOf(source.numbers), isPresent))
        throw Error({frame.name, 0, source.name}, "it holds " + describe(source.style) + ", and training had " +
                                                      describe(known.style) + ". Give it as training had it.");
}

} // namespace

Table tableOf(Frame frame, const ReadingOptions& options, const JobControl& control) {
    if (frame.columns.size() > limits::columns)
        throw Error({frame.name}, "it is wider than the limit of 10,000 columns. Remove some columns.");
    Table table{.source = frame.name, .options = options, .layout = {.numbers = frameNumbers}, .rows = frame.rows};
    Layout& layout = table.layout;
    for (const FrameColumn& source : frame.columns)
        layout.names.push_back(source.name);
    layout.writtenNames = layout.names = uniqueNames(layout.names);
    layout.declared.resize(frame.columns.size());
    if (options.decimal)
        layout.numbers = {*options.decimal, true};
    const std::vector<ColumnRule> rules = givenRules(table);
    const CellReader cells(options.missing, layout.numbers);
    Values absent;
    for (FrameColumn& source : frame.columns) {
        control.throwIfStopped();
        const std::size_t position = table.columns.size();
        source.name = layout.names[position];
        if (source.kind == FrameColumn::Kind::Unused) {
            absent = absent ? absent : std::make_shared<const std::vector<double>>(frame.rows, missingValue);
            table.columns.push_back({.name = source.name, .values = absent, .missing = frame.rows});
        } else {
            table.columns.push_back(columnOf(frame, source, rules[position], cells));
        }
        source = {};
    }
    assignRoles(table);
    completeTable(table);
    return table;
}

std::vector<std::size_t> inputsByName(const std::string& source, std::span<const std::string> names,
                                      const Dataset& training) {
    std::vector<std::size_t> positions;
    for (const InputColumn& input : training.inputs) {
        const std::vector<std::size_t> matches = candidatesFor(names, training, input);
        if (matches.empty())
            throw Error({source},
                        "the column " + inQuotes(input.name) + " is missing. Add it, or rename another to it.");
        if (matches.size() > 1 || std::ranges::count(positions, matches.front()) > 0)
            throw Error({source}, "it is unclear which column is " + inQuotes(input.name) + ". Name it exactly so.");
        positions.push_back(matches.front());
    }
    return positions;
}

std::vector<std::size_t> offeredColumns(const Dataset& training) {
    std::vector<std::size_t> positions(training.fileColumns.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::erase(positions, training.targetColumn.position);
    if (training.weights)
        std::erase(positions, training.weightPosition);
    return positions;
}

std::vector<std::size_t> inputsByOrder(const std::string& source, std::size_t width, const Dataset& training) {
    const std::vector<std::size_t> offered = offeredColumns(training);
    if (width != offered.size() && width != training.inputs.size())
        throw Error({source}, "it has " + counted(width, "column") + " without names, and training had " +
                                  countText(offered.size()) + ". Give the same columns, or name them.");
    std::vector<std::size_t> positions;
    for (const InputColumn& input : training.inputs)
        positions.push_back(width == offered.size()
                                ? static_cast<std::size_t>(std::ranges::find(offered, input.position) - offered.begin())
                                : positions.size());
    return positions;
}

NewRows newRowsOf(const Frame& frame, const Dataset& training, const JobControl& control) {
    const NumberFormat format{training.decimal, training.decimalKnown};
    const CellReader cells(training.reading.missing, format);
    NewRows rows;
    for (const InputColumn& known : training.inputs) {
        control.throwIfStopped();
        const FrameColumn& source = frame.columns.at(rows.values.columns.size());
        requireLikeUnit(frame, source, known);
        const Column column = columnOf(frame, source, ruleFor(known, {}, training.reading, training), cells);
        addInput(rows, frame.name, column, source.kind == FrameColumn::Kind::Texts ? format : frameNumbers, known,
                 training);
    }
    return rows;
}

} // namespace indt
