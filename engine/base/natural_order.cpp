#include "base/natural_order.h"

#include "base/english_calendar.h"
#include "base/text.h"

#include <charconv>
#include <tuple>

namespace indt {
namespace {

/// The words before the first number, that number, and whether the name begins at it rather than ends there.
std::tuple<std::string, double, bool> naturalKeyOf(std::string_view name) {
    const auto start = static_cast<std::size_t>(std::ranges::find_if(name, isDigit) - name.begin());
    const std::string_view before = trimmed(name.substr(0, start));
    const bool isLimit = before.starts_with('<') || before.starts_with("≤") || sameLetters(before, "under");
    const bool isWordless =
        start < name.size() && (isLimit || sameLetters(before, "over") || std::ranges::none_of(before, isLetter));

    std::string digits(name.substr(start, name.find_first_not_of("0123456789.,", start) - start));
    std::erase(digits, ','); // as in 10,000
    double number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
    return {isWordless ? "" : looseKey(before), isWordless && before.ends_with('-') ? -number : number, !isLimit};
}

/// Sorts them if each is one of these names, in full or by its first three letters.
bool sortByList(std::vector<std::string>& names, std::span<const std::string_view> list) {
    const auto placeOf = [&](const std::string& name) {
        const auto isIt = [&](std::string_view own) {
            return sameLetters(name, own) || sameLetters(name, own.substr(0, 3));
        };
        return std::ranges::find_if(list, isIt) - list.begin();
    };
    if (std::ranges::count(names, std::ssize(list), placeOf) > 0)
        return false;
    std::ranges::stable_sort(names, {}, placeOf);
    return true;
}

} // namespace

void sortNaturally(std::vector<std::string>& names) {
    if (sortByList(names, englishMonths) || sortByList(names, englishWeekdays))
        return;
    std::vector<std::pair<decltype(naturalKeyOf("")), std::string>> keyed;
    for (const std::string& name : names)
        keyed.emplace_back(naturalKeyOf(name), name);
    std::ranges::sort(keyed);
    for (std::size_t at = 0; at < names.size(); ++at)
        names[at] = std::move(keyed[at].second);
}

} // namespace indt
