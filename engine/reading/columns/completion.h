#pragma once

#include "reading/columns/table.h"

// The first and the last step of making a table, from a file or from a frame.
namespace indt {

/// What the source and the options settle about each column, before any is read.
std::vector<ColumnRule> givenRules(const Table& outline);

/// For a table whose columns have their roles: gives the target its classes, and finds what stands in the way of
/// training or would flatter it.
void completeTable(Table& table);

} // namespace indt
