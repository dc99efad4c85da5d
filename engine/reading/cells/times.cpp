#include "reading/cells/times.h"

#include "base/text.h"
#include "reading/cells/calendar_names.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>

namespace indt {
namespace {

/// A run of digits, or a month's name.
struct Field {
    int value = 0;
    int digits = 0;
    bool named = false;
    bool foreign = false;  ///< the name is not English
    bool capitals = false; ///< the name has no small letter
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

    /// The letters of any script that stand here.
    std::string_view word() const {
        const auto isOfWord = [](char c) { return isLetter(c) || (c & 0x80) != 0; };
        const std::string_view letters(rest.begin(), std::find_if_not(rest.begin(), rest.end(), isOfWord));
        return letters.substr(0, std::min(letters.find("\u00a0"), letters.find("\u202f")));
    }

    void skip(std::string_view name) {
        rest.remove_prefix(name.size());
        take(".");
    }

    Field takeField() {
        if (rest.empty() || isDigit(rest.front()))
            return takeDigits(4);
        const std::string_view name = word();
        if (name.size() < 3)
            return takeDigits(4);
        const int english = englishMonth(name);
        const int month = english != 0 ? english : monthInAnyLanguage(name);
        if (month == 0)
            return {};
        skip(name);
        return {
            .value = month, .named = true, .foreign = english == 0, .capitals = std::ranges::all_of(name, isCapital)};
    }

    /// What parts two fields of a date, with any small words that a language puts there.
    std::string_view takeSeparator() {
        if (rest.size() > 1 && isDigit(rest[1])) // as in nearly every date, which is spared the rest
            if (const std::string_view plain = takeAny({"-", "/", "."}); !plain.empty())
                return plain;
        if (word().size() == 2)
            takeAny({"st", "nd", "rd", "th", "er", "º"});
        const std::string_view separator = takeAny({"-", "/", ".", ",", "年", "月", "년", "월"});
        skipBlanks();
        takeAny({"de ", "del ", "of "});
        return separator == "년" ? "年" : separator == "월" ? "月" : separator;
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
    if (!cursor.take(":"))
        return std::nullopt;
    const Field minutes = cursor.takeDigits(2);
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

/// 2024-03, 03/2024, March 2024 or Mar-24, as its first day.
void readMonth(TimeCell& cell, const Field& first, const Field& second, std::string_view separator) {
    const Field& year = first.digits == 4 ? first : second;
    const Field& month = first.digits == 4 ? second : first;
    const bool numbered = month.digits == 2 && (separator == "-" || separator == "/");
    if (year.value >= 1800 && year.value < 2200 && (month.named || numbered || separator == "年")) {
        setEveryOrder(cell, secondsOfDate(year, month, {1, 1}));
    } else if (month.named && year.digits == 2 && separator == "-" &&
               !(month.foreign && month.capitals)) { // not PRO-12
        setEveryOrder(cell, secondsOfDate(year, month, {1, 1}));
        cell.lacksCentury = true;
        cell.yearOrDay = year.value;
    }
}

/// 2019Q3, Q3 2019, 2019M09 or 2019-W37, as the first day of the quarter, the month or ISO's week.
std::optional<double> secondsOfPeriod(Cursor cursor) {
    const auto takeJoint = [&] { cursor.takeAny({"-", " ", "/", ":"}); };
    Field year = cursor.takeDigits(4);
    takeJoint();
    const std::string_view letter = cursor.takeAny({"q", "m", "w"});
    const Field number = cursor.takeDigits(letter == "q" ? 1 : 2);
    if (year.digits == 0 && letter == "q") {
        takeJoint();
        year = cursor.takeDigits(4);
    }
    if (letter.empty() || !cursor.rest.empty() || year.value < 1800 || year.value >= 2200 || number.value < 1)
        return std::nullopt;
    if (letter != "w")
        return secondsOfDate(year, {letter == "q" ? 3 * number.value - 2 : number.value, 2}, {1, 1});
    using namespace std::chrono;
    const sys_days fourth = std::chrono::year(year.value) / January / 4; // which lies in the first week
    const sys_days monday = fourth - (weekday(fourth) - Monday) + weeks(number.value - 1);
    return number.value <= 53 ? std::optional(static_cast<double>(monday.time_since_epoch().count()) * secondsPerDay)
                              : std::nullopt;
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
    const Field a = cursor.takeField();
    if (a.value == 0 && a.digits == 0)
        return;
    const std::string_view first = cursor.takeSeparator();
    const Field b = cursor.takeField();
    const std::string_view second = cursor.takeSeparator();
    const Field c = cursor.takeDigits(4);
    cursor.takeAny({"日", "일", ".", " г."});
    cell.foreignMonth = a.foreign || b.foreign;
    if (c.digits == 0 && (second.empty() || second == "月"))
        readMonth(cell, a, b, first);
    else if (c.digits > 0 &&
             (a.named || b.named || first == "年" || (first == second && !first.empty() && first != ",")))
        readDate(cell, a, b, c, first);
}

/// A date, and perhaps a time after it.
std::optional<TimeCell> parseDate(Cursor cursor) {
    TimeCell cell;
    takeDate(cursor, cell);
    if (std::none_of(cell.seconds.begin(), cell.seconds.end(), [](const auto& seconds) { return seconds.has_value(); }))
        return std::nullopt;
    if (cursor.rest.empty())
        return cell;
    if (cursor.takeAny({"t", ",", " ", ":"}).empty())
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

} // namespace

std::optional<TimeCell> parseTime(std::string_view text) {
    constexpr std::size_t longest = 100;
    if (text.size() > longest || std::ranges::count_if(text, isDigit) < 2)
        return std::nullopt;
    TimeCell cell;
    Cursor cursor{text};
    if (const auto time = takeClock(cursor, cell); time && cursor.rest.empty()) {
        cell.seconds[clockReading] = time;
        return cell;
    }
    if (const auto date = parseDate({text}))
        return date;
    cursor = {text};
    if (const auto start = secondsOfPeriod(cursor)) {
        cell = {};
        setEveryOrder(cell, start);
        return cell;
    }
    const std::string_view day = cursor.word();
    if (day.empty() || !(isEnglishWeekday(day) || isWeekdayInAnyLanguage(day)))
        return std::nullopt;
    cursor.skip(day);
    cursor.takeSeparator();
    return parseDate(cursor);
}

} // namespace indt
