#include "reading/columns/completion.h"

#include "reading/columns/column_names.h"
#include "reading/columns/column_roles.h"
#include "splitting/giveaways.h"

#include <algorithm>

namespace indt {
namespace {

/// Turns a numeric column into categories in numeric order, named as the file spells them where that is known.
void makeCategorical(Column& column) {
    const std::map<double, std::string>& spellings = column.spellings;
    const auto [distinct, ranks] = ranked(*column.values);
    for (const double value : distinct)
        column.categories.push_back(spellings.contains(value) ? spellings.at(value) : valueText(value, column.style));
    column.kind = ColumnKind::Categorical;
    column.style = {};
    column.values = ranks;
}

/// Puts categories that are all numbers in numeric order.
void sortAsNumbers(Column& column, NumberFormat format) {
    std::vector<std::pair<double, std::size_t>> order;
    for (const std::string& category : column.categories) {
        const auto number = parseNumber(category, format);
        if (!number)
            return;
        order.emplace_back(*number, order.size());
    }
    std::sort(order.begin(), order.end());
    const Column unsorted = column;
    std::vector<double> ranks(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank].second] = static_cast<double>(rank);
        column.categories[rank] = unsorted.categories[order[rank].second];
        column.firstLines[rank] = unsorted.firstLines[order[rank].second];
    }
    column.values = mapped(column.values, ranks);
}

} // namespace

std::vector<ColumnRule> givenRules(const Table& outline) {
    const ReadingOptions& options = outline.options;
    std::vector<ColumnRule> rules = outline.layout.declared;
    for (ColumnRule& rule : rules) {
        rule.order = options.dateOrder ? options.dateOrder : rule.order;
        if (options.missing != ReadingOptions().missing) // the user's own markers outrank a declaration
            std::erase_if(rule.categories, [&](const std::string& category) {
                return std::count(options.missing.begin(), options.missing.end(), category) > 0;
            });
    }
    for (const std::string& name : options.numeric)
        rules[findColumn(outline.layout, outline.source, "numeric", name)] = {.kind = ColumnKind::Numeric,
                                                                              .order = options.dateOrder};
    for (const std::string& name : options.categorical)
        rules[findColumn(outline.layout, outline.source, "categorical", name)].kind = ColumnKind::Categorical;
    if (!options.group.empty()) { // names of groups may mix numbers and words, which would be refused in an input
        const std::size_t group = findColumn(outline.layout, outline.source, "group", options.group);
        const auto isGroup = [&](const std::string& name) {
            return findColumn(outline.layout, outline.source, "keep", name) == group;
        };
        if (!rules[group].kind && std::ranges::none_of(options.keep, isGroup))
            rules[group].kind = ColumnKind::Categorical;
    }
    return rules;
}

void completeTable(Table& table) {
    Column& target = table.columns[table.target];
    if (table.task == Task::Classification && target.kind == ColumnKind::Numeric)
        makeCategorical(target);
    else if (target.kind == ColumnKind::Categorical)
        sortAsNumbers(target, table.layout.numbers);
    table.problem = findProblem(table);
    if (table.problem)
        return;
    const Dataset data = makeDataset(table);
    table.giveaways = giveawaysIn(data);
    table.countedRows = data.rows() > table.usableRows() ? data.rows() : 0;
}

} // namespace indt
