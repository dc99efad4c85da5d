#pragma once

#include "data/dataset.h"

#include <optional>

namespace indt {

/// The input that says when each row happened.
struct TimeColumn {
    std::size_t input = 0;
    bool ordersTheFile = false;
    bool newestFirst = false;
};

/// An input of dates or years. One in whose order the file runs comes first, and of several such the finest.
std::optional<TimeColumn> timeColumnOf(const Dataset& data);

} // namespace indt
