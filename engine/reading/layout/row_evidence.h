#pragma once

#include "reading/layout/file_head.h"

namespace indt {

using HeadRows = std::span<const HeadRow>;

/// How a row's cells compare with the columns below them.
struct Evidence {
    std::vector<std::string_view> wordsAboveNumbers;
    int numbersAboveNumbers = 0;
    int recurringWords = 0;
    int wordsUnlikeCategories = 0; ///< never seen again, in a column whose other values keep recurring
    int otherWords = 0;

    int namesOfNumbers() const { return static_cast<int>(wordsAboveNumbers.size()); }
    int forHeader() const { return namesOfNumbers() + wordsUnlikeCategories; }
    int forData() const { return numbersAboveNumbers + recurringWords; }
};

/// Amounts and dates count as numbers, but one kind above another counts as a word: dates may name columns of counts.
Evidence weighRow(const HeadRow& first, HeadRows rest, const CellReader& cells);
Evidence weighFirstRow(HeadRows rows, const CellReader& cells);

} // namespace indt
