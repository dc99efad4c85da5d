#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Text is UTF-8 throughout the engine, and none of these depends on the locale.
namespace indt {

/// The shortest text that reads back as the same double.
std::string exactText(double value);
/// At most `digits` significant digits, with an exponent only for very large or small values.
std::string roundedText(double value, int digits = 6);
std::string fixedText(double value, int decimals);
/// 0.953 as "95.3%". Near 0 and 1 it takes the digits that show the distance, as in "0.085%" and "99.985%".
std::string percentText(double share);
/// The same, but as a whole number from 1% to 99%.
std::string wholePercentText(double share);
/// "4.2 ms" or "1.25 s".
std::string secondsText(double seconds);
/// 12345 as "12,345".
std::string countText(std::size_t count);
/// A sum of weights: as a count if it is whole or large, and otherwise to four digits.
std::string weightText(double weight);
/// "1 tree", "2 trees".
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
std::string inQuotes(std::string_view text);
/// Control characters become blanks.
std::string singleLine(std::string_view text);
/// At most `bytes` bytes of whole characters, and an ellipsis if anything was cut.
std::string shortened(std::string_view text, std::size_t bytes);
/// With a capital first, if that is an ASCII letter.
std::string capitalised(std::string text);
std::string joined(std::span<const std::string> parts, std::string_view separator);
/// Names to choose from, for a message: on one line, and cut short if they are many.
std::string choicesText(std::span<const std::string> names);
/// Without blanks at either end, no-break spaces included. It is inline because every cell of a file comes here.
inline std::string_view trimmed(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\u00a0";
    while (!text.empty()) {
        if (text.front() == ' ' || text.front() == '\t')
            text.remove_prefix(1);
        else if (text.back() == ' ' || text.back() == '\t')
            text.remove_suffix(1);
        else if (text.starts_with(noBreakSpace))
            text.remove_prefix(noBreakSpace.size());
        else if (text.ends_with(noBreakSpace))
            text.remove_suffix(noBreakSpace.size());
        else
            break;
    }
    return text;
}
/// A key under which names that differ only in letter case, blanks or Unicode form are equal.
std::string looseKey(std::string_view name);

inline constexpr std::string_view byteOrderMark = "\ufeff";

// These know only ASCII.
inline constexpr auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
inline constexpr auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
inline constexpr auto isLetter = [](char c) { return isCapital(c) || (c >= 'a' && c <= 'z'); };
/// Whether the texts differ at most in letter case.
inline bool sameLetters(std::string_view a, std::string_view b) {
    const auto small = [](char c) { return isCapital(c) ? c - 'A' + 'a' : c; };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return small(x) == small(y); });
}

} // namespace indt
