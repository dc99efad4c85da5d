#include "base/unicode.h"

#include <unicode/locid.h>
#include <unicode/regex.h>
#include <unicode/uchar.h>

#include <stdexcept>

namespace indt {

std::u32string codePointsOf(std::string_view text) {
    const icu::UnicodeString unicode = unicodeOf(text);
    std::u32string codePoints;
    for (std::int32_t at = 0; at < unicode.length(); at = unicode.moveIndex32(at, 1))
        codePoints += static_cast<char32_t>(unicode.char32At(at));
    return codePoints;
}

std::string utf8Of(std::u32string_view codePoints) {
    icu::UnicodeString unicode;
    for (const char32_t codePoint : codePoints)
        unicode.append(static_cast<UChar32>(codePoint));
    return utf8Of(unicode);
}

bool isUtf8(std::string_view bytes) {
    return utf8Of(unicodeOf(bytes)) == bytes;
}

bool isCurrencySymbol(char32_t codePoint) {
    return u_charType(static_cast<UChar32>(codePoint)) == U_CURRENCY_SYMBOL;
}

std::string upperCase(std::string_view text) {
    return utf8Of(unicodeOf(text).toUpper(icu::Locale::getRoot()));
}

std::string lowerCase(std::string_view text) {
    return utf8Of(unicodeOf(text).toLower(icu::Locale::getRoot()));
}

Pattern::Pattern(std::string_view expression) {
    UErrorCode status = U_ZERO_ERROR;
    pattern_.reset(icu::RegexPattern::compile(unicodeOf(expression), 0, status));
    if (U_FAILURE(status) != 0)
        throw std::invalid_argument(u_errorName(status));
}

std::vector<std::string> Pattern::matchesIn(std::string_view text, int group) const {
    const icu::UnicodeString unicode = unicodeOf(text);
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::RegexMatcher> matcher(pattern_->matcher(unicode, status));
    std::vector<std::string> matches;
    while (matcher && matcher->find(status) != 0)
        matches.push_back(utf8Of(matcher->group(group, status)));
    return matches;
}

} // namespace indt
