#pragma once

#include "reading/file_head.h"

namespace indt {

/// How many rows at the top are a title or notes, and no part of the table.
std::size_t countTitleRows(const FileHead& head, const CellReader& cells);

/// Whether the first row holds names. Throws if it could as well be data. `knownNames` are an earlier file's.
bool detectHeader(std::span<const HeadRow> rows, const CellReader& cells, std::span<const std::string> knownNames,
                  const std::string& file);

} // namespace indt
