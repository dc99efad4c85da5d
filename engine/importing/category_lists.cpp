#include "importing/category_lists.h"

#include "base/text.h"
#include "importing/name_finder.h"
#include "importing/recoding.h"

#include <set>

namespace indt {
namespace {

enum class ListFit { No, Perhaps, Yes };

/// Did training see the column's numbers themselves, or their places in the list?
ListFit fitOfNumbers(const std::vector<double>& values, const ModelInput& input, const NameFinder& list,
                     std::size_t size) {
    std::set<double> codes;
    for (const double value : values)
        if (const auto code = list.find(exactText(value)))
            codes.insert(static_cast<double>(*code));
    const auto isBeyond = [&](double seen) { return !(seen >= 0 && seen < static_cast<double>(size)); };
    if ((codes.empty() && !values.empty()) || std::ranges::any_of(input.seen, isBeyond))
        return ListFit::No;
    const auto asValues =
        std::ranges::count_if(input.seen, [&](double seen) { return std::ranges::binary_search(values, seen); });
    const auto asCodes = std::ranges::count_if(input.seen, [&](double seen) { return codes.contains(seen); });
    if (asCodes != asValues)
        return asCodes > asValues ? ListFit::Yes : ListFit::No;
    return codes.size() == size && values.size() == size ? ListFit::Yes : ListFit::Perhaps;
}

ListFit fitOf(const Dataset& data, std::size_t at, const ModelInput& input, const NameFinder& list, std::size_t size) {
    InputColumn column = data.inputs[at];
    Values values = data.values.columns[at];
    if (input.feature.kind == ColumnKind::Categorical && column.style != ValueStyle())
        makeCategorical({column, values});
    if (column.kind == ColumnKind::Numeric || makeNumeric({column, values}, data.decimal))
        return fitOfNumbers(ranked(*values).distinct, input, list, size);
    if (holdsTruthValues(column))
        return input.feature.kind == ColumnKind::Categorical && list.find("True") ? ListFit::Yes : ListFit::No;
    const auto isListed = [&](const std::string& name) { return list.find(name).has_value(); };
    return std::ranges::any_of(column.categories, isListed) ? ListFit::Yes : ListFit::No;
}

} // namespace

void placeCategoryLists(const Dataset& data, std::span<const FoundColumn> found, ImportedModel& model) {
    const auto isCategorical = [](const ModelInput& input) { return input.feature.kind == ColumnKind::Categorical; };
    auto categoricalLeft = std::ranges::count_if(model.inputs, isCategorical);
    auto listsLeft = std::ssize(model.unplacedCategories);
    std::size_t at = 0;
    for (const std::vector<std::string>& names : model.unplacedCategories) {
        const NameFinder list = NameFinder::ofLabels(names);
        for (bool placed = names.empty(); !placed; ++at) {
            if (at == found.size())
                throw Error(
                    "no column has its categories " + singleLine(shortened(joined(names, ", "), 200)) +
                    ". Give the data that it was trained on, and read their column as text with {categorical}."_message);
            ModelInput& input = model.inputs[at];
            const ListFit fit =
                found[at].category ? ListFit::No : fitOf(data, found[at].column, input, list, names.size());
            placed = fit == ListFit::Yes ||
                     (fit == ListFit::Perhaps && isCategorical(input) && categoricalLeft <= listsLeft);
            if (placed)
                input.feature.categories = names;
            categoricalLeft -= isCategorical(input) ? 1 : 0;
        }
        --listsLeft;
    }
}

} // namespace indt
