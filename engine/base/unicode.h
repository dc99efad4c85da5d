#pragma once

#include <unicode/unistr.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

U_NAMESPACE_BEGIN
class RegexPattern;
U_NAMESPACE_END

// The engine's UTF-8 text, for the work that needs Unicode's tables.
namespace indt {

/// A byte that is not UTF-8 becomes U+FFFD.
inline icu::UnicodeString unicodeOf(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

inline std::string utf8Of(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

std::u32string codePointsOf(std::string_view text);
std::string utf8Of(std::u32string_view codePoints);
bool isUtf8(std::string_view bytes);
bool isCurrencySymbol(char32_t codePoint);

std::string upperCase(std::string_view text);
std::string lowerCase(std::string_view text);

/// A regular expression, which threads may share.
class Pattern {
public:
    explicit Pattern(std::string_view expression);

    bool occursIn(std::string_view text) const { return !matchesIn(text).empty(); }
    /// The text of each match, or of that group in it.
    std::vector<std::string> matchesIn(std::string_view text, int group = 0) const;

private:
    std::shared_ptr<const icu::RegexPattern> pattern_;
};

} // namespace indt
