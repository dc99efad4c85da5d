#pragma once

#include <string>
#include <vector>

namespace indt {

/// Sorts names as people do: by the first number in each, after the words before it. So "5-9" comes before "10-14",
/// "<18" before "18-24", and "zone 2" before "zone 10". English months and weekdays go by the calendar.
void sortNaturally(std::vector<std::string>& names);

} // namespace indt
