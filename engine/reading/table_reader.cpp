#include "reading/table_reader.h"

#include "reading/column_reader.h"
#include "reading/columns/column_roles.h"
#include "reading/columns/completion.h"
#include "reading/source/data_file.h"

namespace indt {

Table readTable(const std::string& path, const ReadingOptions& options, const JobControl& control) {
    return readTable(openDataFile(path), options, control);
}

Table readTable(const InputFile& file, const ReadingOptions& options, const JobControl& control) {
    const ColumnReader reader(file, options, {}, control);
    std::vector<ColumnRule> rules = givenRules(reader.outline());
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
    completeTable(table);
    return table;
}

} // namespace indt
