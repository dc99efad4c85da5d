#pragma once

#include "reading/columns/table.h"
#include "reading/layout/total_labels.h"
#include "reading/source/records.h"

namespace indt {

/// Finds the rows that sum up others. A label raises the question, and arithmetic answers it.
class TotalFinder {
public:
    /// Every data row, in order. A formula that sums the rows above stands for a label.
    void see(const Record& row, const Layout& layout);

    struct Verdict {
        std::vector<std::size_t> lines; ///< of the totals, ascending
        std::size_t keptLine = 0;       ///< the first that has a total's label and is data all the same
    };

    /// Throws at a row that stands where a total would, is labelled as one, and does not add up.
    Verdict judge(const Table& table, std::span<const ColumnRule> rules) const;

    struct Suspect {
        Row row = 0;
        std::size_t line = 0;
        Label label = Label::None;
        std::size_t column = 0; ///< of the label
    };

private:
    std::vector<Suspect> suspects_;
    Row rows_ = 0;
};

} // namespace indt
