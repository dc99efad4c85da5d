#include "reading/cells/times.h"

#include "base/text.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>

namespace indt {
namespace {

constexpr std::array<std::string_view, 12> monthNames{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> weekdayNames{"monday", "tuesday",  "wednesday", "thursday",
                                                       "friday", "saturday", "sunday"};

/// A run of digits, or a month's name.
struct Field {
    int value = 0;
    int digits = 0;
    bool named = false;
};

/// Each `take` moves past what it finds, and stays if it finds nothing.
struct Cursor {
    std::string_view rest;

    bool take(std::string_view word) {
        if (!sameLetters(rest.substr(0, word.size()), word))
            return false;
        rest.remove_prefix(word.size());
        return true;
    }

    std::string_view takeAny(std::initializer_list<std::string_view> words) {
        for (const std::string_view word : words)
            if (take(word))
                return word;
        return {};
    }

    void skipBlanks() {
        while (!takeAny({" ", "\u00a0", "\u202f"}).empty()) {
        }
    }

    Field takeDigits(int most) {
        Field field;
        for (; field.digits < most && !rest.empty() && isDigit(rest.front()); ++field.digits, rest.remove_prefix(1))
            field.value = 10 * field.value + (rest.front() - '0');
        return field;
    }

    /// The number from 1 of the name that stands here, whole or cut to three letters or more; 0 for none.
    int takeName(std::span<const std::string_view> names) {
        const std::string_view word(rest.begin(), std::find_if_not(rest.begin(), rest.end(), isLetter));
        for (std::size_t name = 0; word.size() >= 3 && name < names.size(); ++name)
            if (sameLetters(word, names[name].substr(0, word.size()))) {
                rest.remove_prefix(word.size());
                take(".");
                return static_cast<int>(name) + 1;
            }
        return 0;
    }

    Field takeField() {
        if (const int month = takeName(monthNames))
            return {.value = month, .named = true};
        return takeDigits(4);
    }
};

std::optional<double> secondsOfDate(const Field& year, const Field& month, const Field& day) {
    constexpr int firstOfLastCentury = 69; // as in POSIX
    if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits > 2 || day.named)
        return std::nullopt;
    const int century = year.digits == 4 ? 0 : year.value < firstOfLastCentury ? 2000 : 1900;
    const auto date = std::chrono::year(century + year.value) / month.value / day.value;
    if (!date.ok() || century + year.value == 0)
        return std::nullopt;
    return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * secondsPerDay;
}

/// 9:30, 09:30:15.25 or 9:30 PM. With seconds, the hours may be those of a duration.
std::optional<double> takeClock(Cursor& cursor, TimeCell& cell) {
    Field hours = cursor.takeDigits(3);
    const Field minutes = cursor.take(":") ? cursor.takeDigits(2) : Field();
    const bool hasSeconds = cursor.take(":");
    const Field seconds = hasSeconds ? cursor.takeDigits(2) : Field{.digits = 2};
    double fraction = 0;
    if (hasSeconds && !cursor.takeAny({".", ","}).empty()) {
        const Field decimals = cursor.takeDigits(mostSecondDecimals);
        cursor.takeDigits(mostSecondDecimals);
        cell.decimals = decimals.digits;
        fraction = decimals.value / std::pow(10, decimals.digits);
    }
    cursor.skipBlanks();
    const std::string_view half = cursor.takeAny({"am", "pm"});
    if (hours.digits == 0 || minutes.digits != 2 || seconds.digits != 2 || minutes.value > 59 || seconds.value > 60 ||
        (hours.value > 24 && !hasSeconds) || (hours.value > 12 && !half.empty()))
        return std::nullopt;
    if (!half.empty())
        hours.value = hours.value % 12 + (half == "pm" ? 12 : 0);
    cell.hasClock = true;
    cell.unmistakable |= hasSeconds || !half.empty();
    return 3600.0 * hours.value + 60 * minutes.value + seconds.value + fraction;
}

/// The seconds by which the zone is ahead of UTC.
std::optional<double> takeZone(Cursor& cursor, TimeCell& cell) {
    cursor.skipBlanks();
    cell.hasZone = !cursor.takeAny({"z", "utc", "gmt"}).empty();
    if (cursor.rest.size() >= 3 && cursor.rest.size() <= 4 && cursor.rest.ends_with('T') &&
        std::ranges::all_of(cursor.rest, isCapital))
        cursor.rest = {}; // a name such as CET has no one offset, so the time stays local
    const std::string_view sign = cursor.takeAny({"+", "-"});
    if (sign.empty())
        return 0;
    const Field hours = cursor.takeDigits(2);
    cursor.take(":");
    const Field minutes = cursor.takeDigits(2);
    if (hours.digits == 0 || minutes.digits == 1)
        return std::nullopt;
    cell.hasZone = true;
    return (sign == "+" ? 1 : -1) * (3600 * hours.value + 60 * minutes.value);
}

void setEveryOrder(TimeCell& cell, std::optional<double> seconds) {
    std::fill_n(cell.seconds.begin(), clockReading, seconds);
}

/// 2024-03, 03/2024 or March 2024, as its first day.
void readMonth(TimeCell& cell, const Field& first, const Field& second, std::string_view separator) {
    const Field& year = first.digits == 4 ? first : second;
    const Field& month = first.digits == 4 ? second : first;
    const bool numbered = month.digits == 2 && (separator == "-" || separator == "/");
    if (year.value >= 1800 && year.value < 2200 && (month.named || numbered || separator == "年"))
        setEveryOrder(cell, secondsOfDate(year, month, {1, 1}));
}

void readDate(TimeCell& cell, const Field& a, const Field& b, const Field& c, std::string_view separator) {
    cell.lacksCentury = a.digits != 4 && c.digits != 4;
    cell.unmistakable = a.digits == 4 || c.digits == 4 || a.named || b.named;
    if (a.digits == 4) {
        setEveryOrder(cell, secondsOfDate(a, b, c));
    } else if (a.named || b.named) {
        setEveryOrder(cell, a.named ? secondsOfDate(c, a, b) : secondsOfDate(c, b, a));
    } else if (c.digits == 4 || separator == "/" || (a.digits == 2 && b.digits == 2)) { // but not the version 1.2.10
        cell.needsOrder = true;
        cell.seconds = {secondsOfDate(c, b, a), secondsOfDate(c, a, b), secondsOfDate(a, b, c)};
        if (separator == "." && c.digits == 2 && a.value < 24 && b.value < 60 && c.value < 60)
            cell.seconds[clockReading] = 3600.0 * a.value + 60 * b.value + c.value;
    }
}

void takeDate(Cursor& cursor, TimeCell& cell) {
    const auto takeSeparator = [&] {
        cursor.takeAny({"st", "nd", "rd", "th"});
        const std::string_view separator = cursor.takeAny({"-", "/", ".", ",", "年", "月"});
        cursor.skipBlanks();
        return separator;
    };
    if (cursor.takeName(weekdayNames) != 0)
        takeSeparator();
    const Field a = cursor.takeField();
    if (a.value == 0 && a.digits == 0)
        return;
    const std::string_view first = takeSeparator();
    const Field b = cursor.takeField();
    const std::string_view second = takeSeparator();
    const Field c = cursor.takeDigits(4);
    cursor.take("日");
    if (c.digits == 0 && (second.empty() || second == "月"))
        readMonth(cell, a, b, first);
    else if (c.digits > 0 &&
             (a.named || b.named || first == "年" || (first == second && !first.empty() && first != ",")))
        readDate(cell, a, b, c, first);
}

} // namespace

std::optional<TimeCell> parseTime(std::string_view text) {
    TimeCell cell;
    Cursor cursor{text};
    if (const auto time = takeClock(cursor, cell); time && cursor.rest.empty()) {
        cell.seconds[clockReading] = time;
        return cell;
    }
    cell = {};
    cursor = {text};
    takeDate(cursor, cell);
    if (std::none_of(cell.seconds.begin(), cell.seconds.end(), [](const auto& seconds) { return seconds.has_value(); }))
        return std::nullopt;
    if (cursor.rest.empty())
        return cell;
    if (cursor.takeAny({"t", ",", " "}).empty())
        return std::nullopt;
    cursor.skipBlanks();
    const auto time = takeClock(cursor, cell);
    const auto zone = takeZone(cursor, cell);
    if (!time || !zone || !cursor.rest.empty())
        return std::nullopt;
    cell.unmistakable = true;
    cell.seconds[clockReading].reset();
    for (auto& seconds : cell.seconds)
        if (seconds)
            *seconds += *time - *zone;
    return cell;
}

} // namespace indt
