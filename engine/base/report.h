#pragma once

#include <string>
#include <vector>

namespace indt {

/// Rows of cells. The first row and the first column are headings.
using TextTable = std::vector<std::vector<std::string>>;

enum class Deviations {
    Beside, ///< "98.9 ± 2.5"
    Apart   ///< in columns of their own, so that every figure is a number
};

/// What a workflow found, as the window and the command line both show it.
struct Report {
    TextTable table;
    std::string remark;
};

} // namespace indt
