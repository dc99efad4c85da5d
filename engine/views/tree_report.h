#pragma once

#include "base/report.h"
#include "formats/export.h"
#include "views/tree_pair.h"

namespace indt {

/// What a person needs to judge a small tree, to hand on. It holds no rows.
struct TreeReport {
    std::string title;
    std::string summary;
    std::shared_ptr<const TreePair> picture;
    std::string segmentsCaption;
    TextTable segments; ///< in order of risk. A segment's conditions are its second cell.
    Report scores;
    std::vector<std::string> making; ///< a sentence or two each
    std::string command;
};

/// Grows CART and the forest again, to set the tree beside them. Throws unless the run is a small tree.
TreeReport treeReportOf(const Run& given, const ExportOptions& options, int threads = 0,
                        const JobControl& control = {});

} // namespace indt
