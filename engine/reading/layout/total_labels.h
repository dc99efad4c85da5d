#pragma once

#include <string_view>

namespace indt {

/// How surely a cell says that its row sums up others.
enum class Label {
    None,
    Mention, ///< "North total", but also "Total Recall"
    Sum,     ///< "Total", "Grand total:"
    Mean,
    Figure, ///< "Max", "Count"
};

Label labelOf(std::string_view cell);

} // namespace indt
