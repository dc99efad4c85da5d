#include "reading/column_reader.h"

#include "base/memory.h"

namespace indt {

ColumnReader::ColumnReader(QIODevice& device, const std::string& name, const ReadingOptions& options,
                           const LayoutHints& hints)
    : source_{device, name, options.encoding}, outline_{.source = name,
                                                        .options = options,
                                                        .layout = detectLayout(source_, options, hints)} {}

Table ColumnReader::read(std::vector<ColumnRule> rules, const JobControl& control) {
    Table table = outline_;
    const Layout& layout = table.layout;
    requireMemory(static_cast<double>(layout.estimatedRows * layout.names.size() * sizeof(double)),
                  "Reading " + table.source, "Use fewer rows or columns.");
    const CellReader cells(table.options.missing, layout.numbers);
    std::vector<ColumnBuilder> builders;
    for (std::size_t column = 0; column < rules.size(); ++column)
        builders.emplace_back(layout.names[column], layout.estimatedRows, rules[column]);
    Rows pending = allRows(builders.size());
    const auto collect = [&](const Record& record) {
        for (const std::size_t column : pending)
            builders[column].add(record.cells[column], cells.read(record.cells[column]), record.line);
    };
    readDataRows(source_, layout, collect, control);

    std::erase_if(pending, [&](std::size_t column) { return !builders[column].needsSpellings(); });
    for (const std::size_t column : pending)
        builders[column] = ColumnBuilder(layout.names[column], layout.estimatedRows, {ColumnKind::Categorical});
    if (!pending.empty())
        readDataRows(source_, layout, collect, control);

    for (ColumnBuilder& builder : builders) {
        control.throwIfStopped();
        table.columns.push_back(builder.finish(table.source));
        if (table.columns.back().values->size() != table.columns.front().values->size())
            throw Error({table.source}, "the file changed while it was being read. Open it again.");
    }
    table.rows = table.columns.front().values->size();
    return table;
}

} // namespace indt
