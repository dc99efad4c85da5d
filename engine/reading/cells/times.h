#pragma once

#include "data/value_style.h"

#include <string_view>

namespace indt {

/// The ways to read a cell such as 10.03.04: a date in each `DateOrder`, and then a time of day.
constexpr std::size_t timeReadings = 4;
constexpr std::size_t clockReading = 3;

struct TimeCell {
    std::array<std::optional<double>, timeReadings> seconds; ///< under each reading that makes sense of it
    bool needsOrder = false;                                 ///< it does not say by itself which field is the day
    bool lacksCentury = false;
    bool foreignMonth = false;
    std::optional<int> yearOrDay; ///< the 25 of Aug-25, which is read as a year
    bool hasClock = false;
    bool hasZone = false;
    int decimals = 0;
    bool unmistakable = false; ///< unlike 2010-11 or 1:10, which may be a season or a ratio
};

/// A date, a time, or both. Months go by their numbers or their names in any language, and a zone is turned into UTC.
std::optional<TimeCell> parseTime(std::string_view text);

} // namespace indt
