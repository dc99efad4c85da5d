#pragma once

#include "reading/columns/layout.h"

namespace indt {

/// Unnamed columns become "column 3", and repeated names "name (2)".
std::vector<std::string> uniqueNames(std::vector<std::string> names);

/// A key under which names are equal that differ only in case, blanks, or the "#" that may open a header.
std::string nameKey(std::string_view name);
/// The columns that a name means: the one so named, or else all with the same key.
std::vector<std::size_t> matchingColumns(std::span<const std::string> names, std::string_view name);

/// The column that an option names: by its name, by the name that it has in the file, or by its number from 1.
std::size_t findColumn(const Layout& layout, const std::string& file, std::string_view option, std::string_view name);

/// Applies `ReadingOptions::rename`.
void renameColumns(Layout& layout, const std::string& file, std::span<const std::string> items);
/// The options with one more column renamed, or with its own name back if `name` is empty.
ReadingOptions withColumnRenamed(ReadingOptions options, const Layout& layout, std::size_t column,
                                 const std::string& name);

} // namespace indt
