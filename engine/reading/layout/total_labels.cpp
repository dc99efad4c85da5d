#include "reading/layout/total_labels.h"

#include "base/text.h"

#include <algorithm>
#include <array>

namespace indt {
namespace {

constexpr auto sumWords = std::to_array<std::string_view>(
    {"total", "totals", "subtotal", "sub-total", "sum",   "summe", "gesamt", "insgesamt", "totale", "totaal", "somme",
     "suma",  "summa",  "razem",    "yhteensä",  "Итого", "Всего", "合计",   "总计",      "合計",   "小计",   "합계"});
constexpr auto meanWords = std::to_array<std::string_view>({"average", "avg", "mean", "mittelwert", "moyenne", "平均"});
constexpr auto figureWords =
    std::to_array<std::string_view>({"median", "min", "max", "minimum", "maximum", "count", "std", "stdev", "sd",
                                     "std dev", "std. dev", "standard deviation", "variance"});
constexpr auto wordsBeforeSum = std::to_array<std::string_view>({"grand", "sub", "overall"});

template <std::size_t Count>
bool isAmong(std::string_view word, const std::array<std::string_view, Count>& words) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view other) { return sameLetters(word, other); });
}

bool meansSum(std::string_view word) {
    return isAmong(word, sumWords);
}

} // namespace

Label labelOf(std::string_view cell) {
    constexpr std::size_t longest = 60;
    if (cell.size() < 2 || cell.size() > longest)
        return Label::None;
    while (!cell.empty() && (cell.back() == ':' || cell.back() == '.'))
        cell.remove_suffix(1);
    if (isAmong(cell, figureWords))
        return Label::Figure;
    const std::size_t blank = cell.find(' ');
    const std::string_view first = cell.substr(0, blank);
    if (blank == std::string_view::npos) {
        if (isAmong(first, meanWords))
            return Label::Mean;
        return meansSum(first) ? Label::Sum : Label::None;
    }
    if (meansSum(cell.substr(blank + 1)) && isAmong(first, wordsBeforeSum))
        return Label::Sum;
    return meansSum(first) || meansSum(cell.substr(cell.rfind(' ') + 1)) ? Label::Mention : Label::None;
}

} // namespace indt
