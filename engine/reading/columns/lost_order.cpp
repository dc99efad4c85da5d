#include "reading/columns/lost_order.h"

#include "base/text.h"
#include "base/unicode.h"
#include "reading/cells/amounts.h"
#include "reading/cells/calendar_names.h"

#include <set>

namespace indt {
namespace {

/// The categories of the first cells, which show a long column's nature as well as all of them.
std::vector<std::size_t> firstCategories(const Column& column) {
    constexpr std::size_t mostCells = 2'000;
    std::vector<std::size_t> cells;
    for (const double value : *column.values)
        if (!std::isnan(value) && cells.size() < mostCells)
            cells.push_back(static_cast<std::size_t>(value));
    return cells;
}

bool isNearlyAll(std::size_t part, std::size_t whole) {
    return 10 * part >= 9 * whole;
}

/// Short numbers, beside a year or the name of a month.
bool resemblesDate(const std::string& text) {
    constexpr std::size_t longest = 48;
    constexpr int mostWords = 3;
    if (text.size() > longest || std::ranges::none_of(text, isDigit))
        return false;
    static const Pattern pieces(R"([0-9]+|[\p{L}\p{M}]+)");
    int years = 0;
    int months = 0;
    int numbers = 0;
    int words = 0;
    for (const std::string& piece : pieces.matchesIn(text)) {
        const double value = parseNumber(piece, {}).value_or(0);
        if (!isDigit(piece.front()))
            ++(englishMonth(piece) != 0 || (upperCase(piece) != piece && monthInAnyLanguage(piece) != 0) ? months
                                                                                                         : words);
        else if (piece.size() == 4 && value >= 1800 && value < 2200)
            ++years;
        else if (piece.size() <= 2 && value < 60)
            ++numbers;
        else
            return false;
    }
    return years <= 1 && words <= mostWords && years + months > 0 && years + months + numbers > 1;
}

/// Values of several parts, which no rule reads.
bool resemblesCompound(const std::string& text) {
    static const Pattern forms(
        R"(^(\S+ ){0,4}\d+:\d\d(:\d\d)?(\.\d+)?( \S+){0,2}$)" // 47:23, or 7 days 09:52:26
        R"(|^\d{8}T\d{4,6}Z?$)"                               // 20220510T093000
        R"(|^\d{1,3}(\.\d+)? ?/ ?\d{1,3}$)"                   // 4.1/5, or 120/80
        R"(|^(\d+ ?(?:[dhms'"]|min|hrs?|ft|in|lbs?|oz|st) ?){1,3}\d+ ?(?:[hms"]|min|in|lbs?|oz)?$)" // 4h 35m, or 5'10"
        R"(|^-?\p{Sc} ?\d[\d.,]* ?[\p{L}/]{0,8}$)");                                                // $1.3K
    constexpr std::size_t longest = 48;
    return text.size() <= longest && forms.occursIn(text);
}

/// A number with marks or a unit. A letter before it, or one on a whole number, makes a code.
std::optional<Amount> asQuantity(const std::string& text) {
    if (isNumberInEitherFormat(text))
        return Amount{text};
    const auto amount = splitAmount(text);
    if (!amount || !isNumberInEitherFormat(amount->number))
        return std::nullopt;
    const bool onlyMarks = amount->sign.find_first_not_of("<>=~+*-") == std::string::npos;
    return onlyMarks || isQuantity(*amount) ? amount : std::nullopt;
}

/// The cells that have one sign or unit.
struct UnitUse {
    std::size_t cells = 0;
    std::set<std::string> numbers;
    std::size_t firstCategory = 0;
};

Error refusalAt(const Column& column, std::size_t category, const std::string& file, const Message& complaint) {
    return {{file, column.firstLines[category], column.name},
            inQuotes(column.categories[category]) + complaint +
                " Or read the column as categories with {categorical}, or leave it out with {ignore}."_message};
}

std::optional<Error> refusalOfQuantities(const Column& column, std::span<const std::size_t> cells,
                                         const std::string& file) {
    constexpr std::size_t mostUnits = 8; // more are the names of streets or products
    std::map<std::string, UnitUse> uses;
    std::size_t quantities = 0;
    for (const std::size_t category : cells)
        if (const auto amount = asQuantity(column.categories[category])) {
            UnitUse& use = uses.try_emplace(amount->sign, UnitUse{.firstCategory = category}).first->second;
            ++use.cells;
            use.numbers.insert(amount->number);
            ++quantities;
        }
    if (!isNearlyAll(quantities, cells.size()) || uses.size() > mostUnits)
        return std::nullopt;
    const auto usual = std::ranges::max_element(uses, {}, [](const auto& entry) { return entry.second.cells; });
    const bool many = column.categories.size() > fewValues;
    const bool measures =
        std::ranges::any_of(uses, [](const auto& entry) { return entry.second.numbers.size() >= leastMeasures; });
    for (const auto& [sign, use] : uses) {
        const bool isUnit = !sign.empty() && !usual->first.empty() && sign.find_first_of("<>+") == std::string::npos;
        if (!sameSign(sign, usual->first) && (many || (measures && isUnit)))
            return refusalAt(column, use.firstCategory, file,
                             " does not fit a column of " + describe({.sign = usual->first}) +
                                 ". Write every cell alike, in one unit.");
    }
    if (!many || usual->first.empty()) // those are codes with leading zeros
        return std::nullopt;
    return refusalAt(column, usual->second.firstCategory, file,
                     " looks like a quantity, but is not written as one. Write plain numbers.");
}

} // namespace

std::optional<Error> refusalOfLostOrder(const Column& column, const std::string& file) {
    const std::vector<std::size_t> cells = firstCategories(column);
    const auto hasDigit = [&](std::size_t category) {
        return std::ranges::any_of(column.categories[category], isDigit);
    };
    if (cells.empty() || !isNearlyAll(std::ranges::count_if(cells, hasDigit), cells.size()))
        return std::nullopt;
    if (column.categories.size() > fewValues) {
        const auto isDate = [&](std::size_t category) { return resemblesDate(column.categories[category]); };
        if (isNearlyAll(std::ranges::count_if(cells, isDate), cells.size()))
            return refusalAt(column, *std::ranges::find_if(cells, isDate), file,
                             " looks like a date, but not one that can be read. Write the dates as 2024-03-04.");
    }
    if (auto refusal = refusalOfQuantities(column, cells, file))
        return refusal;
    const auto isCompound = [&](std::size_t category) { return resemblesCompound(column.categories[category]); };
    if (column.categories.size() <= fewValues || 2 * std::ranges::count_if(cells, isCompound) < std::ssize(cells))
        return std::nullopt;
    return refusalAt(column, *std::ranges::find_if(cells, isCompound), file,
                     " looks like a quantity or a time, but not one that can be read. Write plain numbers, or times as "
                     "2024-03-04 09:05.");
}

} // namespace indt
