#pragma once

#include "reading/columns/table.h"

namespace indt {

/// The rows that are not in the table, a sentence each, in which `consequence` follows what the row is.
std::vector<std::string> notesOnRows(const Table& table, std::string_view consequence = {});
/// Those, and whatever else about the reading may come as a surprise.
std::vector<Message> notesOn(const Table& table);

} // namespace indt
