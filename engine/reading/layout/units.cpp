#include "reading/layout/units.h"

#include "base/text.h"
#include "reading/cells/amounts.h"

#include <unordered_set>

namespace indt {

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
