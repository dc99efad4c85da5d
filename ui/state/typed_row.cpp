#include "state/typed_row.h"

#include "reading/columns/column_names.h"

#include <algorithm>

namespace indt::ui {
namespace {

std::string typedFormOf(double value, const InputColumn& column, const Dataset& data) {
    if (std::isnan(value))
        return {};
    if (column.kind == ColumnKind::Categorical)
        return column.categories[static_cast<std::size_t>(value)];
    std::string text = valueText(value, column.style);
    std::ranges::replace(text, '.', static_cast<char>(data.decimal));
    return text;
}

/// A category that training never saw has no number, so it is taken as the file writes it.
std::string unseenCategoryOf(const NewRows& rows, Row row, const InputColumn& column) {
    if (!rows.texts)
        return "(unseen)";
    const std::vector<std::size_t> matches = matchingColumns(rows.texts->names(), column.name);
    return matches.size() == 1 ? std::string(rows.texts->at(row, matches.front())) : "(unseen)";
}

} // namespace

TypedRow typedRowOf(const NewRows& rows, Row row, const Dataset& data) {
    TypedRow typed;
    for (std::size_t at = 0; at < data.inputs.size(); ++at) {
        const InputColumn& input = data.inputs[at];
        const double value = rows.values.at(row, at);
        const bool isUnseen = input.kind == ColumnKind::Categorical && value == unseenCategory;
        typed[input.name] = isUnseen ? unseenCategoryOf(rows, row, input) : typedFormOf(value, input, data);
    }
    return typed;
}

NewRows readTypedRow(const TypedRow& typed, const Dataset& data) {
    std::vector<std::string> cells;
    for (const InputColumn& input : data.inputs)
        cells.push_back(typed.contains(input.name) ? typed.at(input.name) : "");
    return indt::readTypedRow(cells, data);
}

} // namespace indt::ui
