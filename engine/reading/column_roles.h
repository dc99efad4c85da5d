#pragma once

#include "reading/table.h"

namespace indt {

/// The column that an option names, by name or by number from 1.
std::size_t findColumn(const Table& table, std::string_view option, std::string_view name);

/// Settles which columns are ignored, which is the target, and the task.
void assignRoles(Table& table);

/// Why the table cannot be trained on, if anything stands in the way.
std::optional<Error> findProblem(const Table& table);

} // namespace indt
