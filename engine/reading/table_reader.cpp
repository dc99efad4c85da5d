#include "reading/table_reader.h"

#include "reading/column_reader.h"
#include "reading/columns/column_roles.h"
#include "reading/source/data_file.h"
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

Table readTable(const std::string& path, const ReadingOptions& options, const JobControl& control) {
    return readTable(openDataFile(path), options, control);
}

Table readTable(const InputFile& file, const ReadingOptions& options, const JobControl& control) {
    const ColumnReader reader(file, options, {}, control);
    std::vector<ColumnRule> rules = reader.givenRules();
    Table table = reader.read(rules, control);
    assignRoles(table);
    // Whether a target with leading zeros is a code or a quantity follows from the task.
    const CellFindings& found = table.columns[table.target].findings;
    const bool asQuantity = options.task == Task::Regression || rules[table.target].kind == ColumnKind::Numeric;
    if ((asQuantity ? found.paddedCodes : found.paddedNumbers).count > 0) {
        rules[table.target].kind = asQuantity ? ColumnKind::Numeric : ColumnKind::Categorical;
        table.columns[table.target] = reader.read(rules, control).columns[table.target];
        table.task = asQuantity ? table.task : Task::Classification;
    }
    Column& target = table.columns[table.target];
    if (table.task == Task::Classification && target.kind == ColumnKind::Numeric)
        makeCategorical(target);
    else if (target.kind == ColumnKind::Categorical)
        sortAsNumbers(target, table.layout.numbers);
    table.problem = findProblem(table);
    if (table.problem)
        return table;
    const Dataset data = makeDataset(table);
    table.giveaways = giveawaysIn(data);
    table.countedRows = data.rows() > table.usableRows() ? data.rows() : 0;
    return table;
}

} // namespace indt
