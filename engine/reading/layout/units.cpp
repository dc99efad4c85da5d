#include "reading/layout/units.h"

#include "base/text.h"
#include "reading/cells/amounts.h"

#include <unordered_set>

namespace indt {

bool looksLikeUnit(std::string_view cell) {
    constexpr auto symbols = std::to_array<std::string_view>({"/", "°", "℃", "%", "²", "³", "µ", "μ", "^"});
    constexpr std::string_view common =
        " m cm mm km nm um in inch inches ft feet mi miles meters metres sqm sqft ha g kg mg t lb lbs oz grams tons "
        "tonnes "
        "l ml litres liters s ms sec seconds min minutes h hr hours d days months yr years c f k degc degf deg degrees "
        "rad "
        "v mv a ma w kw kwh mw j kj kcal n pa hpa kpa mpa bar mbar psi mmhg hz khz rpm bpm mph db ppm ppb mol pct "
        "percent "
        "count counts pcs units number dollars euros points float int integer real numeric continuous ";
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

bool opensWithUnits(HeadRows rows, std::size_t usualLength, const CellReader& cells) {
    const HeadRow& row = rows.front();
    if (rows.size() < 2 || row.filledLength() > usualLength || row.mark() != Mark::None)
        return false;
    const auto mistypedValue = [](const std::string& cell) {
        return !cell.empty() && isDigit(cell.front()) && cell.find('/') != 1;
    };
    const Evidence found = weighFirstRow(rows, cells);
    const bool nothingElse = found.wordsUnlikeCategories + found.otherWords == 0 && row.filledLength() < usualLength;
    const std::unordered_set<std::string_view> different(found.wordsAboveNumbers.begin(),
                                                         found.wordsAboveNumbers.end());
    return found.forData() == 0 && found.namesOfNumbers() > (found.otherWords > 0 ? 1 : 0) &&
           (nothingElse || different.size() >= 3 || std::any_of(different.begin(), different.end(), looksLikeUnit)) &&
           std::none_of(row.cells.begin(), row.cells.end(), mistypedValue);
}

} // namespace indt
