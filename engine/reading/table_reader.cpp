#include "reading/table_reader.h"

#include "base/files.h"
#include "data/limits.h"
#include "reading/column_builder.h"
#include "reading/column_reader.h"
#include "reading/column_roles.h"

#include <QIODevice>

namespace indt {

Table readTable(const std::string& path, const ReadingOptions& options, const JobControl& control) {
    return readTable(*openInput(path, limits::fileBytes), path, options, control);
}

Table readTable(QIODevice& device, const std::string& name, const ReadingOptions& options, const JobControl& control) {
    const ColumnReader reader(device, name, options, {}, control);
    std::vector<ColumnRule> rules = reader.givenRules();
    Table table = reader.read(rules, control);
    assignRoles(table);
    if (table.task == Task::Regression && table.columns[table.target].findings.paddedCodes.count > 0) {
        rules[table.target].kind = ColumnKind::Numeric; // asked for as a quantity, the target is no code after all
        table.columns[table.target] = reader.read(rules, control).columns[table.target];
    }
    Column& target = table.columns[table.target];
    if (table.task == Task::Classification && target.kind == ColumnKind::Numeric)
        makeCategorical(target);
    else if (target.kind == ColumnKind::Categorical)
        sortAsNumbers(target, table.layout.numbers);
    table.problem = findProblem(table);
    return table;
}

} // namespace indt
