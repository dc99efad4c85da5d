#pragma once

#include "data/columns.h"
#include "data/value_style.h"

namespace indt {

/// What is settled about a column before it is read: by an option, by the file's own declaration, or by training.
struct ColumnRule {
    std::optional<ColumnKind> kind;
    std::optional<Unit> unit;
    std::string sign; ///< the one that may stand beside a number, if `unit` is set
    std::optional<DateOrder> order;
    /// Sorted. They are taken as they are, even those that look like a missing marker or the label of a total.
    std::vector<std::string> categories;
    bool onlyThose = false;
};

} // namespace indt
