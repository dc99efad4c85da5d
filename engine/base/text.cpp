#include "base/text.h"

#include "base/digits.h"
#include "base/unicode.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace indt {
namespace {

template <class... Format>
std::string printed(double value, Format... format) {
    std::array<char, 400> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

/// With two digits of the distance from 0 or 1, down to one row in a billion.
std::string extremePercentText(double share) {
    constexpr double least = 1e-7;
    const double distance = 100 * std::min(share, 1 - share);
    if (!(distance >= least))
        return share < 0.5 ? "<0.0000001%" : ">99.9999999%";
    const int decimals = 1 - static_cast<int>(std::floor(std::log10(roundedToDigits(distance, 2))));
    return printed(100 * share, std::chars_format::fixed, decimals) + "%";
}

} // namespace

std::string exactText(double value) {
    const double size = std::abs(value);
    return size >= 1e-4 && size < 1e15 ? printed(value, std::chars_format::fixed) : printed(value);
}

std::string roundedText(double value, int digits) {
    return exactText(roundedToDigits(value, std::max(digits, 1)));
}

std::string fixedText(double value, int decimals) {
    return printed(value, std::chars_format::fixed, decimals);
}

std::string percentText(double share) {
    if (share == 0 || share == 1)
        return fixedText(100 * share, 0) + "%";
    return share < 0.01 || share > 0.999 ? extremePercentText(share) : fixedText(100 * share, 1) + "%";
}

std::string wholePercentText(double share) {
    const bool extreme = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
    return extreme ? extremePercentText(share) : fixedText(100 * share, 0) + "%";
}

std::string secondsText(double seconds) {
    return seconds < 1 ? roundedText(1000 * seconds, 2) + " ms" : roundedText(seconds, 3) + " s";
}

std::string countText(std::size_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3)
        text.insert(end - 3, ",");
    return text;
}

std::string choicesText(std::span<const std::string> names) {
    return singleLine(shortened(joined(names, ", "), 400));
}

std::string weightText(double weight) {
    const bool isCount = weight < 1e15 && (weight >= 1'000 || weight == std::floor(weight));
    return isCount ? countText(static_cast<std::size_t>(std::llround(weight))) : roundedText(weight, 4);
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
    const std::string many = plural.empty() ? std::string(noun) + "s" : std::string(plural);
    return countText(count) + " " + (count == 1 ? std::string(noun) : many);
}

std::string inQuotes(std::string_view text) {
    return '"' + singleLine(shortened(text, 80)) + '"';
}

std::string singleLine(std::string_view text) {
    std::string line(text);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    return line;
}

std::string shortened(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes)
        return std::string(text);
    while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xc0U) == 0x80U)
        --bytes;
    return std::string(text.substr(0, bytes)) + "…";
}

std::string capitalised(std::string text) {
    if (!text.empty() && isLetter(text.front()) && !isCapital(text.front()))
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data())
            text += separator;
        text += part;
    }
    return text;
}

std::string looseKey(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString normal = icu::Normalizer2::getNFKCInstance(status)->normalize(unicodeOf(name), status);
    std::u32string key = codePointsOf(utf8Of(normal));
    std::erase_if(key, [](char32_t c) { return u_isUWhiteSpace(static_cast<UChar32>(c)) != 0; });
    for (char32_t& c : key)
        c = static_cast<char32_t>(u_foldCase(static_cast<UChar32>(c), U_FOLD_CASE_DEFAULT));
    return utf8Of(key);
}

} // namespace indt
