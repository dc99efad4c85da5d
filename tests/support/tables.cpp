#include "support/tables.h"

#include "base/text.h"
#include "reading/columns/table_notes.h"
#include "reading/source/records.h"
#include "support/suite.h"

namespace indt::test {

QString cellsOf(const Table& table) {
    std::string text = joined(table.layout.names, "|");
    for (std::size_t row = 0; row < table.rows; ++row)
        for (const Column& column : table.columns)
            text += (&column == table.columns.data() ? "/" : "|") + column.text(row);
    return QString::fromStdString(text);
}

QString refusalOf(const std::string& text, const ReadingOptions& options) {
    return errorOf([&] { dataFrom(text, options); });
}

QString notesOf(const Table& table) {
    return QString::fromStdString(joined(withFlags(notesOn(table)), "\n"));
}

std::string fileWithColumn(const QStringList& cells, char delimiter) {
    std::string text = std::string("x") + delimiter + "y\n";
    for (qsizetype row = 0; row < cells.size(); ++row)
        text += quotedCell(cells[row].toStdString()) + delimiter + (row % 2 == 0 ? "a\n" : "b\n");
    return text;
}

} // namespace indt::test
