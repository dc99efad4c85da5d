#include "reading/table_reader.h"

#include "base/files.h"
#include "base/memory.h"
#include "data/limits.h"
#include "reading/column_builder.h"
#include "reading/column_roles.h"

#include <QIODevice>

#include <numeric>

namespace indt {
namespace {

std::vector<ColumnBuilder> makeBuilders(const Table& table) {
    const Layout& layout = table.layout;
    requireMemory(static_cast<double>(layout.estimatedRows * layout.names.size() * sizeof(double)),
                  "Reading " + table.source, "Use fewer rows or columns.");
    std::vector<bool> asCategories(layout.names.size());
    for (const std::string& name : table.options.categorical)
        asCategories[findColumn(table, "--categorical", name)] = true;
    std::vector<ColumnBuilder> builders;
    builders.reserve(layout.names.size());
    for (std::size_t column = 0; column < layout.names.size(); ++column)
        builders.emplace_back(layout.names[column], layout.estimatedRows, asCategories[column]);
    return builders;
}

} // namespace

Table readTable(const std::string& path, const ReadingOptions& options, const JobControl& control) {
    return readTable(*openInput(path, limits::fileBytes), path, options, control);
}

Table readTable(QIODevice& device, const std::string& name, const ReadingOptions& options, const JobControl& control) {
    const DataSource source{device, name, options.encoding};
    Table table{.source = name, .options = options, .layout = detectLayout(source, options)};
    const CellReader cells(options.missing, table.layout.numbers);
    std::vector<ColumnBuilder> builders = makeBuilders(table);
    std::vector<std::size_t> pending(builders.size());
    std::iota(pending.begin(), pending.end(), 0);
    const auto collect = [&](const Record& record) {
        for (const std::size_t column : pending)
            builders[column].add(record.cells[column], cells.read(record.cells[column]), record.line);
    };
    readDataRows(source, table.layout, collect, control);

    std::erase_if(pending, [&](std::size_t column) { return !builders[column].needsSpellings(); });
    for (const std::size_t column : pending)
        builders[column] = ColumnBuilder(table.layout.names[column], table.layout.estimatedRows, true);
    if (!pending.empty())
        readDataRows(source, table.layout, collect, control);

    for (ColumnBuilder& builder : builders) {
        control.throwIfStopped();
        table.columns.push_back(builder.finish(name));
        if (table.columns.back().values->size() != table.columns.front().values->size())
            throw Error({name}, "the file changed while it was being read. Open it again.");
    }
    table.rows = table.columns.front().values->size();
    assignRoles(table);
    if (Column& target = table.columns[table.target];
        table.task == Task::Classification && target.kind == ColumnKind::Numeric)
        makeCategorical(target, builders[table.target].spellings());
    table.problem = findProblem(table);
    return table;
}

} // namespace indt
