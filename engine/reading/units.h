#pragma once

#include <string_view>

namespace indt {

/// Whether the cell reads as a unit of measure: one in brackets, one with a symbol such as / or °, or a common one.
bool looksLikeUnit(std::string_view cell);

} // namespace indt
