#include "reading/workbook/cell_formats.h"

#include "base/text.h"
#include "data/value_style.h"

#include <cmath>

namespace indt {
namespace {

/// The code's small letters and per cent signs, without its literal text, colours and locales.
std::string symbolsOf(std::string_view code) {
    std::string symbols;
    for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
        const char c = code[at];
        if (c == '"' || c == '[') {
            const std::size_t end = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
            if (c == '[' && code.find_first_not_of("hHmMsS", at + 1) == end) // elapsed time
                symbols += 'h';
            at = end;
        } else if (c == '\\' || c == '_' || c == '*') {
            ++at;
        } else {
            symbols += isCapital(c) ? static_cast<char>(c - 'A' + 'a') : c;
        }
    }
    return symbols;
}

} // namespace

CellFormat formatOfCode(std::string_view code) {
    const std::string symbols = symbolsOf(code);
    const auto hasAny = [&](const char* letters) { return symbols.find_first_of(letters) != std::string::npos; };
    if (hasAny("#?") || symbols.starts_with('0') || symbols.starts_with("general") || symbols == "standard")
        return hasAny("%") ? CellFormat::Percent : CellFormat::Number;
    if (hasAny("yd"))
        return CellFormat::Date;
    if (hasAny("hs"))
        return CellFormat::Time;
    return hasAny("m") ? CellFormat::Date : hasAny("%") ? CellFormat::Percent : CellFormat::Number;
}

CellFormat builtInFormat(std::size_t number) {
    const auto within = [&](std::size_t first, std::size_t last) { return number >= first && number <= last; };
    if (within(9, 10))
        return CellFormat::Percent;
    if (within(18, 21) || within(32, 33) || within(45, 47))
        return CellFormat::Time;
    // From 27 on, these are the dates of East Asia and Thailand.
    return within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81) ? CellFormat::Date : CellFormat::Number;
}

std::string textOfDays(double days, CellFormat format, DateSystem system) {
    constexpr double lastDay = 2'950'000;  // near the year 9999
    constexpr double longestDuration = 41; // of 999 hours
    if (!(std::abs(days) < lastDay))
        return {};
    // The first system has a 29 February 1900, which the calendar lacks.
    const double daysTo1970 = system == DateSystem::From1904 ? 24'107 : days > 0 && days < 60 ? 25'568 : 25'569;
    const bool isTime = format == CellFormat::Time && days < longestDuration;
    if (isTime && days < 0)
        return {};
    const double milliseconds = std::round(1000.0 * secondsPerDay * days);
    const bool wholeDay = std::fmod(milliseconds, 1000.0 * secondsPerDay) == 0;
    const ValueStyle style{.unit = isTime     ? Unit::Time
                                   : wholeDay ? Unit::Date
                                              : Unit::Timestamp,
                           .decimals = std::fmod(milliseconds, 1000) == 0 ? 0 : 3};
    return valueText(milliseconds / 1000 - (isTime ? 0 : daysTo1970 * secondsPerDay), style);
}

} // namespace indt
