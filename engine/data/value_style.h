#pragma once

#include <array>
#include <optional>
#include <string>

namespace indt {

/// What a numeric column's values stand for. A date or a timestamp is its seconds since 1970-01-01 00:00, and a time
/// its seconds since midnight.
enum class Unit { Number, Date, Time, Timestamp };
inline constexpr std::array unitNames{"number", "date", "time", "timestamp"};

enum class DateOrder { DayFirst, MonthFirst, YearFirst };
inline constexpr std::array dateOrderNames{"dmy", "mdy", "ymd"};

constexpr int secondsPerDay = 86'400;
constexpr int mostSecondDecimals = 6;

/// How a column is written, so that new rows are read alike and values are shown as people know them.
struct ValueStyle {
    Unit unit = Unit::Number;
    std::string sign;               ///< the currency, per cent sign or unit beside its numbers
    std::optional<DateOrder> order; ///< of dates such as 03/04/2024, if it has them
    int decimals = 0;               ///< of its seconds
    bool utc = false;               ///< its timestamps named their zones
    bool foreignMonths = false;     ///< its dates name their months in another language than English

    bool wholeCodes = false; ///< its categories are numbers, of which an imported model drops the fraction

    bool isTime() const { return unit != Unit::Number; }
    bool operator==(const ValueStyle&) const = default;
};

constexpr int shortDigits = 6;
constexpr int allDigits = 17;

/// A number to that many digits, or the nearest date or time that the column could hold, as ISO 8601 writes it.
/// With few digits a timestamp ends at the minute, which fits a node's box.
std::string valueText(double value, const ValueStyle& style, int digits = allDigits);
/// The same, but a date or time is rounded down, so that "≤" selects the same rows.
std::string thresholdText(double value, const ValueStyle& style, int digits = allDigits);
/// A deviation or an error, to three digits. One of dates or times is a length of time.
std::string spreadText(double deviation, const ValueStyle& style);

/// "numbers in $", or "dates, day first".
std::string describe(const ValueStyle& style);

} // namespace indt
