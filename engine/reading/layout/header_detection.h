#pragma once

#include "reading/columns/layout.h"
#include "reading/layout/file_head.h"

namespace indt {

/// The rows at the top of a file, in this order: comments and titles, the header, units. The data follows.
struct TableTop {
    std::size_t titles = 0;
    bool header = false;
    std::size_t units = 0;
    std::vector<std::string> names; ///< the header's cells
    bool rowNames = false;          ///< the header is a name short, and `names` opens with an empty one for it

    std::size_t rows() const { return titles + (header ? 1 : 0) + units; }
};

/// Throws if the first row could as well be names as data.
TableTop detectTop(const FileHead& head, const CellReader& cells, std::optional<bool> header, const LayoutHints& hints,
                   const std::string& file);

} // namespace indt
