#include "reading/layout/row_evidence.h"

#include <unordered_set>

namespace indt {

Evidence weighRow(const HeadRow& first, HeadRows rest, const CellReader& cells) {
    std::vector<const HeadRow*> others;
    for (const HeadRow& row : rest)
        if (row.cells != first.cells && row.mark() != Mark::Plain) // a header may be repeated
            others.push_back(&row);
    if (others.empty())
        for (const HeadRow& row : rest)
            others.push_back(&row);
    Evidence evidence;
    for (std::size_t column = 0; column < first.cells.size(); ++column) {
        const std::string& top = first.cells[column];
        const Look topLook = cells.lookOf(top);
        if (topLook == Look::Missing)
            continue;
        std::size_t values = 0;
        std::size_t alike = 0;
        std::size_t words = 0;
        std::unordered_set<std::string_view> below;
        for (const HeadRow* row : others) {
            const Look look = column < row->cells.size() ? cells.lookOf(row->cells[column]) : Look::Missing;
            if (look == Look::Missing)
                continue;
            ++(look == Look::Word ? words : values);
            alike += look == topLook ? 1 : 0;
            below.insert(row->cells[column]);
        }
        if (topLook != Look::Word && values >= words && (alike > 0 || values == 0))
            ++evidence.numbersAboveNumbers;
        else if (values > 3 * words)
            evidence.wordsAboveNumbers.push_back(top);
        else if (below.contains(top))
            ++evidence.recurringWords;
        else if (!below.empty() && 5 * below.size() <= values + words)
            ++evidence.wordsUnlikeCategories;
        else
            ++evidence.otherWords;
    }
    return evidence;
}

Evidence weighFirstRow(HeadRows rows, const CellReader& cells) {
    return weighRow(rows.front(), rows.subspan(1), cells);
}

} // namespace indt
