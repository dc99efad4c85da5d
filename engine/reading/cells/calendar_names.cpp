#include "reading/cells/calendar_names.h"

#include "base/english_calendar.h"
#include "base/text.h"

#include <QLocale>
#include <span>

namespace indt {
namespace {

using NameOf = QString (QLocale::*)(int, QLocale::FormatType) const;

std::string calendarKey(const QString& name) {
    return name.normalized(QString::NormalizationForm_C).toLower().remove('.').toStdString();
}

std::map<std::string, int> namesInAllLanguages(int count, std::initializer_list<NameOf> forms) {
    std::map<std::string, int> numbers;
    const auto add = [&](const QString& name, int number) {
        if (name.size() < 3 || std::ranges::any_of(name, [](QChar c) { return c.isDigit() || c.isSpace(); }))
            return;
        if (const auto [entry, isNew] = numbers.emplace(calendarKey(name), number); entry->second != number)
            entry->second = 0;
    };
    for (const QLocale& locale :
         QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory)) {
        if (QLocale::languageToCode(locale.language(), QLocale::ISO639Part1).isEmpty())
            continue;
        for (int number = 1; number <= count; ++number)
            for (const NameOf form : forms) {
                add((locale.*form)(number, QLocale::LongFormat), number);
                add((locale.*form)(number, QLocale::ShortFormat), number);
            }
    }
    return numbers;
}

int numberOfName(std::string_view word, const std::map<std::string, int>& names) {
    const auto found = names.find(calendarKey(QString::fromUtf8(word.data(), std::ssize(word))));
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
        auto all = namesInAllLanguages(12, {&QLocale::monthName, &QLocale::standaloneMonthName});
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
    static const std::map<std::string, int> names = namesInAllLanguages(7, {&QLocale::dayName});
    return names.contains(calendarKey(QString::fromUtf8(word.data(), std::ssize(word))));
}

} // namespace indt
