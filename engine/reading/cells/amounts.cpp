#include "reading/cells/amounts.h"

#include "base/text.h"
#include "reading/cells/cells.h"

#include <QString>

#include <algorithm>
#include <array>

namespace indt {
namespace {

/// Takes every occurrence out of the text, and says whether there was one.
bool dropAll(std::string& text, std::string_view part) {
    const std::size_t size = text.size();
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
    const auto* last = std::find_if(cell.rbegin(), cell.rend(), isDigit).base();
    if (first == cell.end() || cell.size() - static_cast<std::size_t>(last - first) > longestAffixes ||
        cell.size() > longestNumber)
        return std::nullopt;
    if (first != cell.begin() && (first[-1] == '.' || first[-1] == ','))
        --first;
    std::string before(cell.begin(), first);
    std::string after(last, cell.end());
    const bool bracketed = dropAll(before, "(");
    const bool negative = dropAll(before, "-") || dropAll(before, minusSign);
    if (bracketed != dropAll(after, ")") || (bracketed && negative))
        return std::nullopt;
    dropAll(before, "+");
    for (std::string* affix : {&before, &after})
        for (const std::string_view blank : {" ", "\u00a0", "\u202f"})
            dropAll(*affix, blank);
    if (before.empty() == after.empty())
        return std::nullopt;
    Amount amount{bracketed || negative ? "-" : "", before + after};
    for (const char c : std::string_view(first, last)) // beside a sign, a blank can only part thousands
        amount.number += c == ' ' ? '\'' : c;
    return amount;
}

bool isSign(std::string_view text) {
    constexpr std::array<std::string_view, 27> words{"%",   "％",  "‰",   "USD", "EUR", "GBP", "CHF", "JPY", "CNY",
                                                     "INR", "CAD", "AUD", "BRL", "SEK", "NOK", "DKK", "PLN", "CZK",
                                                     "kr",  "kr.", "zł",  "Kč",  "Ft",  "Rs",  "元",  "円",  "원"};
    if (std::find(words.begin(), words.end(), text) != words.end())
        return true;
    for (int country = 0; country < 2 && !text.empty() && isCapital(text.front()); ++country) // as in US$
        text.remove_prefix(1);
    const QString symbol = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    return symbol.size() == 1 && symbol.front().category() == QChar::Symbol_Currency;
}

bool isAmountInEitherFormat(std::string_view cell) {
    const auto amount = splitAmount(cell);
    return amount && isSign(amount->sign) && isNumberInEitherFormat(amount->number);
}

} // namespace indt
