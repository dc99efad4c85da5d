#include "reading/table_reader.h"

#include "base/files.h"
#include "data/limits.h"
#include "reading/column_reader.h"
#include "reading/column_roles.h"

#include <QIODevice>

namespace indt {

Table readTable(const std::string& path, const ReadingOptions& options, const JobControl& control) {
    return readTable(*openInput(path, limits::fileBytes), path, options, control);
}

Table readTable(QIODevice& device, const std::string& name, const ReadingOptions& options, const JobControl& control) {
    ColumnReader reader(device, name, options);
    std::vector<ColumnRule> rules(reader.outline().layout.names.size());
    for (const std::string& column : options.categorical)
        rules[findColumn(reader.outline(), "--categorical", column)].kind = ColumnKind::Categorical;
    Table table = reader.read(std::move(rules), control);
    assignRoles(table);
    if (Column& target = table.columns[table.target];
        table.task == Task::Classification && target.kind == ColumnKind::Numeric)
        makeCategorical(target);
    table.problem = findProblem(table);
    return table;
}

} // namespace indt
