// Workbooks that are written by hand, to hold what no spreadsheet program writes.
#pragma once

#include <QString>
#include <string>
#include <vector>

namespace indt::test {

/// Each a name and its content.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

std::string zipOf(const NamedTexts& entries);

/// The least that an .xlsx file needs. Each sheet is given as the XML of its rows.
std::string workbookOf(const NamedTexts& sheets);

/// The XML for plain CSV, without the cells' references.
std::string sheetRowsOf(const QString& csv);

} // namespace indt::test
