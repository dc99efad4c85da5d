#include "reading/cells/date_pattern.h"

#include "base/text.h"

#include <array>
#include <clocale>
#include <ctime>

namespace indt {
namespace {

/// For a run of one letter. Empty if there is none.
std::string_view directiveFor(char letter, std::size_t count) {
    switch (letter) {
    case 'y': return count == 2 ? "%y" : "%Y";
    case 'M': return count > 2 ? "%b" : "%m";
    case 'd': return "%d";
    case 'E': return "%a";
    case 'H': return "%H";
    case 'h': return "%I";
    case 'm': return "%M";
    case 's': return "%S";
    case 'a': return "%p";
    case 'X':
    case 'Z': return "%z";
    case 'z': return "%Z";
    default: return {};
    }
}

} // namespace

std::optional<DatePattern> DatePattern::of(std::string_view pattern) {
    DatePattern result;
    bool quoted = false;
    while (!pattern.empty()) {
        const char c = pattern.front();
        std::string& format = result.hasFraction_ ? result.afterFraction_ : result.format_;
        const bool isField = isLetter(c) && !quoted;
        const std::size_t count = isField ? std::min(pattern.find_first_not_of(c), pattern.size()) : 1;
        if (c == '\'')
            quoted = !quoted;
        else if (!isField)
            format.append(c == '%' ? 2 : 1, c);
        else if (c == 'S')
            result.hasFraction_ = true;
        else if (directiveFor(c, count).empty())
            return std::nullopt;
        else
            format += directiveFor(c, count);
        pattern.remove_prefix(count);
    }
    if (result.has("%I") && !result.has("%p")) // hh is often written for HH, and Java lets that pass
        if (const std::size_t at = result.format_.find("%I"); at != std::string::npos)
            result.format_[at + 1] = 'H';
    return result;
}

std::optional<std::string> DatePattern::inIsoForm(const std::string& cell) const {
    static const locale_t english = newlocale(LC_ALL_MASK, "C", nullptr);
    std::tm time{.tm_mday = 1, .tm_year = 70};
    const char* rest = strptime_l(cell.c_str(), format_.c_str(), &time, english);
    std::string fraction;
    if (rest != nullptr && hasFraction_) {
        for (fraction = "."; isDigit(*rest); ++rest)
            fraction += *rest;
        rest = strptime_l(rest, afterFraction_.c_str(), &time, english);
    }
    if (rest == nullptr || *rest != '\0')
        return std::nullopt;

    const auto written = [&](const char* format) {
        std::array<char, 32> text{};
        return std::string(text.data(), strftime_l(text.data(), text.size(), format, &time, english));
    };
    const bool hasDate = has("%Y") || has("%y") || has("%m") || has("%b") || has("%d");
    const bool hasClock = has("%H") || has("%I") || has("%M");
    const std::string clock = written("%T") + fraction;
    if (!hasDate)
        return clock;
    return written("%F") + (hasClock ? " " + clock + (has("%z") ? written("%z") : "") : "");
}

} // namespace indt
