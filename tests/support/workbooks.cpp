#include "support/workbooks.h"

#include "base/files.h"
#include "support/fixtures.h"

#include <QStringList>
#include <zip.h>

namespace indt::test {

std::string zipOf(const NamedTexts& entries) {
    const std::string path = scratchFile("made.zip");
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, content] : entries)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_close(archive);
    return readFile(path, 1U << 30U);
}

std::string workbookOf(const NamedTexts& sheets) {
    NamedTexts entries{
        {"_rels/.rels",
         R"(<Relationships><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>)"}};
    std::string list;
    std::string relations;
    for (const auto& [name, rows] : sheets) {
        list += QString(R"(<sheet name="%1" id="%1"/>)").arg(name.c_str()).toStdString();
        relations +=
            QString(R"(<Relationship Id="%1" Type="x/worksheet" Target="%1.xml"/>)").arg(name.c_str()).toStdString();
        entries.emplace_back("xl/" + name + ".xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    }
    entries.emplace_back("xl/workbook.xml", "<workbook><sheets>" + list + "</sheets></workbook>");
    entries.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
    return zipOf(entries);
}

std::string sheetRowsOf(const QString& csv) {
    QString rows;
    for (const QString& line : csv.split('\n', Qt::SkipEmptyParts)) {
        rows += "<row>";
        for (const QString& cell : line.split(','))
            rows += R"(<c t="inlineStr"><is><t>)" + cell.toHtmlEscaped() + "</t></is></c>";
        rows += "</row>";
    }
    return rows.toStdString();
}

} // namespace indt::test
