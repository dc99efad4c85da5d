#pragma once

#include "reading/columns/table.h"

namespace indt {

/// The safeguard behind the rules for cells: a column that none of them could read, and that looks like quantities or
/// dates all the same, must not become categories or an identifier unasked. This returns its refusal.
std::optional<Error> refusalOfLostOrder(const Column& column, const std::string& file);

} // namespace indt
