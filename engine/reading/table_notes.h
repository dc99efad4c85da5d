#pragma once

#include "reading/table.h"

namespace indt {

/// What was skipped or left out when the table was read, a sentence each.
std::vector<std::string> notesOn(const Table& table);

} // namespace indt
