#pragma once

#include "support/fixtures.h"

// Small files, and what the reader makes of them.
namespace indt::test {

/// "x|y/1|a/2|b": the names, and then each row.
QString cellsOf(const Table& table);
/// Why the text cannot be trained on; empty if it can.
QString refusalOf(const std::string& text, const ReadingOptions& options = {});
/// A line each.
QString notesOf(const Table& table);

/// A file with these cells in its first column, "x", and two classes in its second.
std::string fileWithColumn(const QStringList& cells, char delimiter = ';');

} // namespace indt::test
