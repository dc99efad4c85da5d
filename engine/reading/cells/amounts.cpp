#include "reading/cells/amounts.h"

#include "base/text.h"
#include "base/unicode.h"
#include "reading/cells/cells.h"

#include <algorithm>
#include <array>

namespace indt {
namespace {

/// Takes every occurrence out of the text, and says whether there was one.
bool dropAll(std::string& text, std::string_view part) {
    const std::size_t size = text.size();
    if (size < part.size())
        return false;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos;)
        text.erase(at, part.size());
    return text.size() < size;
}

} // namespace

std::optional<Amount> splitAmount(std::string_view cell) {
    constexpr std::size_t longestAffixes = 12;
    const auto* first = std::find_if(cell.begin(), cell.end(), isDigit);
    if (first == cell.end() && cell.size() > 1 && (cell.front() == '-') != (cell.back() == '-')) // an accountant's zero
        return Amount{"0", std::string(trimmed(cell.substr(cell.front() == '-' ? 1 : 0, cell.size() - 1)))};
    const bool endsInPower = cell.size() > 2 && (cell.back() == '2' || cell.back() == '3') && cell.rbegin()[1] == 'm' &&
                             first != cell.end() - 1; // as in 75 m2
    const auto* last = std::find_if(cell.rbegin() + (endsInPower ? 1 : 0), cell.rend(), isDigit).base();
    if (first == cell.end() || cell.size() - static_cast<std::size_t>(last - first) > longestAffixes ||
        cell.size() > longestNumber)
        return std::nullopt;
    const bool abbreviation = first - cell.begin() > 1 && isLetter(first[-2]); // the full stop of Rs.500
    if (first != cell.begin() && (first[-1] == '.' || first[-1] == ',') && !abbreviation)
        --first;
    std::string before(cell.begin(), first);
    std::string after(last, cell.end());
    const bool bracketed = dropAll(before, "(");
    const bool negative = dropAll(before, "-") || dropAll(before, minusSign);
    if (bracketed != dropAll(after, ")") || (bracketed && negative))
        return std::nullopt;
    dropAll(before, "+");
    bool spaced = false;
    for (const std::string_view blank : {" ", "\u00a0", "\u202f"}) {
        spaced |= after.starts_with(blank);
        dropAll(before, blank);
        dropAll(after, blank);
    }
    if (before.empty() == after.empty())
        return std::nullopt;
    using enum Amount::Place;
    const std::string number = (bracketed || negative ? "-" : "") + std::string(first, last);
    return Amount{number, before + after, after.empty() ? Before : spaced ? AfterBlank : After};
}

bool isSign(std::string_view text) {
    constexpr std::array<std::string_view, 28> words{
        "%",   "％",  "‰",   "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD", "BRL", "SEK",
        "NOK", "DKK", "PLN", "CZK", "kr",  "kr.", "zł",  "Kč",  "Ft",  "Rs",  "Rs.", "元",  "円",  "원"};
    if (std::find(words.begin(), words.end(), text) != words.end())
        return true;
    for (int country = 0; country < 2 && !text.empty() && isCapital(text.front()); ++country) // as in US$
        text.remove_prefix(1);
    const std::u32string symbol = codePointsOf(text);
    return symbol.size() == 1 && isCurrencySymbol(symbol.front());
}

bool looksLikeUnit(std::string_view cell) {
    constexpr auto symbols = std::to_array<std::string_view>({"/", "°", "℃", "%", "²", "³", "µ", "μ", "^"});
    constexpr std::string_view common =
        " m cm mm km nm um in inch inches ft feet mi miles meters metres sqm sqft ha g kg mg t lb lbs oz grams tons "
        "tonnes l ml cc litres liters s ms sec seconds min minutes h hr hours d days months yr years c f k degc degf "
        "deg degrees rad v mv a ma mah w kw kwh mw hp bhp j kj kcal n pa hpa kpa mpa bar mbar psi mmhg hz khz mhz ghz "
        "rpm bpm mph mpg db ppm ppb mol pct percent kb mb gb tb px count counts pcs units number dollars euros points "
        "float int integer real numeric continuous ";
    if (cell.empty())
        return false;
    if (isSign(cell) || (cell.front() == '[' && cell.back() == ']') || (cell.front() == '(' && cell.back() == ')'))
        return true;
    if (std::any_of(symbols.begin(), symbols.end(),
                    [&](std::string_view symbol) { return cell.find(symbol) != std::string_view::npos; }))
        return true;
    if (cell.back() == '2' || cell.back() == '3') // as in m2
        cell.remove_suffix(1);
    return common.find(' ' + looseKey(cell) + ' ') != std::string_view::npos;
}

bool isQuantity(const Amount& amount) {
    if (isSign(amount.sign))
        return true;
    const auto isOfUnit = [](char c) { return isLetter(c) || (c & 0x80) != 0 || c == '/' || c == '.' || c == '^'; };
    const std::string_view unit = amount.sign;
    if (amount.place == Amount::Place::Before || unit.front() == '/' || unit == "." ||
        !std::ranges::all_of(unit.substr(0, unit.find_last_not_of("23") + 1), isOfUnit))
        return false;
    if (amount.place == Amount::Place::AfterBlank)
        return true;
    // A letter on a whole number more often makes a code, as in 12A and 84997c.
    const bool whole = std::ranges::all_of(amount.number, isDigit);
    return !whole ||
           (unit.size() == 1 ? std::string_view("ghlms").find(unit) != std::string_view::npos : looksLikeUnit(unit));
}

bool sameSign(std::string_view a, std::string_view b) {
    const auto isPluralOf = [](std::string_view many, std::string_view one) {
        return one.size() > 1 && many.size() == one.size() + 1 && many.starts_with(one) && many.back() == 's';
    };
    return a == b || isPluralOf(a, b) || isPluralOf(b, a);
}

bool isAmountInEitherFormat(std::string_view cell) {
    const auto amount = splitAmount(cell);
    return amount && isSign(amount->sign) && isNumberInEitherFormat(amount->number);
}

} // namespace indt
