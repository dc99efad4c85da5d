#include "data/value_style.h"

#include "base/text.h"

#include <chrono>
#include <cmath>

namespace indt {
namespace {

using Micros = std::chrono::microseconds;

std::string padded(std::int64_t number, std::size_t digits) {
    const std::string text = std::to_string(number);
    return std::string(digits - std::min(digits, text.size()), '0') + text;
}

std::string clockText(Micros time, int decimals) {
    const std::chrono::hh_mm_ss clock(time);
    const std::string fraction = "." + padded(clock.subseconds().count(), mostSecondDecimals).substr(0, decimals);
    return (clock.is_negative() ? "-" : "") + padded(clock.hours().count(), 2) + ":" +
           padded(clock.minutes().count(), 2) + ":" + padded(clock.seconds().count(), 2) +
           (decimals > 0 ? fraction : "");
}

/// A half-trained network may put a threshold anywhere, even outside the years 1 to 9999.
bool isInCalendar(double seconds) {
    return seconds >= -62'135'596'800.0 && seconds < 253'402'300'800.0;
}

} // namespace

std::string thresholdText(double value, const ValueStyle& style, int digits) {
    if (!style.isTime() || !isInCalendar(value))
        return digits >= allDigits ? exactText(value) : roundedText(value, digits);
    const double whole = std::floor(value);
    const Micros time = std::chrono::seconds(std::llround(whole)) + Micros(std::llround(1e6 * (value - whole)));
    if (style.unit == Unit::Time)
        return clockText(time, style.decimals);
    const auto days = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date{std::chrono::sys_days(days)};
    std::string day = padded(static_cast<int>(date.year()), 4) + "-" + padded(static_cast<unsigned>(date.month()), 2) +
                      "-" + padded(static_cast<unsigned>(date.day()), 2);
    if (style.unit == Unit::Date)
        return day;
    const std::string clock = clockText(time - days, style.decimals);
    return day + " " + (digits <= shortDigits ? clock.substr(0, clock.rfind(':')) : clock + (style.utc ? " UTC" : ""));
}

std::string valueText(double value, const ValueStyle& style, int digits) {
    if (!style.isTime() || style.decimals == mostSecondDecimals)
        return thresholdText(value, style, digits);
    const double step = style.unit == Unit::Date ? secondsPerDay : std::pow(10, -style.decimals);
    return thresholdText(value + step / 2, style, digits);
}

std::string spreadText(double deviation, const ValueStyle& style) {
    constexpr int digits = 3;
    if (!style.isTime())
        return valueText(deviation, style, digits);
    for (const auto& [seconds, unit] : {std::pair{secondsPerDay, " days"}, {3'600, " h"}, {60, " min"}})
        if (deviation >= 2 * seconds)
            return roundedText(deviation / seconds, digits) + unit;
    return roundedText(deviation, digits) + " s";
}

std::string describe(const ValueStyle& style) {
    constexpr std::array orders{", day first", ", month first", ", year first"};
    return unitNames[static_cast<std::size_t>(style.unit)] + std::string("s") +
           (style.sign.empty() ? "" : " in " + style.sign) +
           (style.order ? orders[static_cast<std::size_t>(*style.order)] : "") + (style.utc ? ", in UTC" : "");
}

} // namespace indt
