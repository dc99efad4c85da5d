#pragma once

#include "reading/columns/table.h"

namespace indt {

/// Settles which columns are ignored, which is the target, and the task.
void assignRoles(Table& table);

/// Why the column is not taken for the target unless it is asked for; empty if it may be.
std::string_view obstacleToTarget(const Column& column);

/// Why the table cannot be trained on, if anything stands in the way.
std::optional<Error> findProblem(const Table& table);

} // namespace indt
