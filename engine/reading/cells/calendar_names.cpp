#include "reading/cells/calendar_names.h"

#include "base/english_calendar.h"
#include "base/text.h"
#include "base/unicode.h"

#include <unicode/dtfmtsym.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <span>

namespace indt {
namespace {

using Symbols = icu::DateFormatSymbols;
/// The names of the months or of the weekdays, in one of their forms.
using NamesOf = const icu::UnicodeString* (Symbols::*)(std::int32_t&, Symbols::DtContextType,
                                                       Symbols::DtWidthType) const;

std::string calendarKey(const icu::UnicodeString& name) {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString key = icu::Normalizer2::getNFCInstance(status)->normalize(name, status);
    return utf8Of(key.toLower(icu::Locale::getRoot()).findAndReplace(u".", u""));
}

void addNames(std::span<const icu::UnicodeString> names, std::map<std::string, int>& numbers) {
    const auto breaksWord = [](char16_t c) { return u_isdigit(c) != 0 || u_isUWhiteSpace(c) != 0; };
    int number = 0;
    for (const icu::UnicodeString& name : names) {
        ++number;
        if (name.length() < 3 || std::any_of(name.getBuffer(), name.getBuffer() + name.length(), breaksWord))
            continue;
        if (const auto [entry, isNew] = numbers.emplace(calendarKey(name), number); entry->second != number)
            entry->second = 0;
    }
}

std::map<std::string, int> namesInAllLanguages(NamesOf namesOf, std::initializer_list<Symbols::DtContextType> forms) {
    std::map<std::string, int> numbers;
    std::int32_t count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    for (const icu::Locale& locale : std::span(locales, count)) {
        if (std::string_view(locale.getLanguage()).size() != 2)
            continue;
        UErrorCode status = U_ZERO_ERROR;
        const Symbols symbols(locale, "gregorian", status);
        for (const Symbols::DtContextType form : forms)
            for (const Symbols::DtWidthType width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
                std::int32_t length = 0;
                const icu::UnicodeString* names = (symbols.*namesOf)(length, form, width);
                addNames({names, static_cast<std::size_t>(length)}, numbers);
            }
    }
    return numbers;
}

int numberOfName(std::string_view word, const std::map<std::string, int>& names) {
    const auto found = names.find(calendarKey(unicodeOf(word)));
    return found == names.end() ? 0 : found->second;
}

int numberOfPrefix(std::string_view word, std::span<const std::string_view> names) {
    for (std::size_t name = 0; word.size() >= 3 && name < names.size(); ++name)
        if (sameLetters(word, names[name].substr(0, word.size())))
            return static_cast<int>(name) + 1;
    return 0;
}

} // namespace

const std::map<std::string, int>& monthNames() {
    static const std::map<std::string, int> names = [] {
        auto all = namesInAllLanguages(&Symbols::getMonths, {Symbols::FORMAT, Symbols::STANDALONE});
        all.insert({{"mrz", 3}, {"juill", 7}}); // spreadsheets write these
        std::erase_if(all, [](const auto& entry) { return entry.second == 0; });
        return all;
    }();
    return names;
}

int englishMonth(std::string_view word) {
    return numberOfPrefix(word, englishMonths);
}

int monthInAnyLanguage(std::string_view word) {
    return numberOfName(word, monthNames());
}

bool isEnglishWeekday(std::string_view word) {
    return numberOfPrefix(word, englishWeekdays) != 0;
}

bool isWeekdayInAnyLanguage(std::string_view word) {
    static const std::map<std::string, int> names = namesInAllLanguages(&Symbols::getWeekdays, {Symbols::FORMAT});
    return names.contains(calendarKey(unicodeOf(word)));
}

} // namespace indt
