// The number formats of ECMA-376, part 1, section 18.8.30.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace indt {

/// What a cell's format says that its number is. A workbook keeps dates and times as numbers of days.
enum class CellFormat : std::uint8_t { Number, Percent, Date, Time };

/// Of a format code such as "dd/mm/yyyy" or "0.0%".
CellFormat formatOfCode(std::string_view code);
/// Of a format that a workbook names by its number alone.
CellFormat builtInFormat(std::size_t number);

/// The day from which a workbook counts.
enum class DateSystem { From1900, From1904 };

/// A date, a timestamp or a time as ISO 8601 writes it, to the millisecond. Empty for days outside the calendar.
std::string textOfDays(double days, CellFormat format, DateSystem system);

} // namespace indt
