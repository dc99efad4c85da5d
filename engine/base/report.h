#pragma once

#include <string>
#include <vector>

namespace indt {

/// Rows of cells. The first row and the first column are headings.
using TextTable = std::vector<std::vector<std::string>>;

/// What a workflow found, as the window and the command line both show it.
struct Report {
    TextTable table;
    std::string remark;
};

} // namespace indt
