#pragma once

#include "implicit/code_space.h"
#include "views/node_details.h"
#include "views/thumbnail.h"
#include "workflow/evaluation.h"

namespace indt {

struct TreeError {
    Thumbnail thumbnail; ///< of the original
    std::size_t wrongNodes = 0;
    std::size_t reroutedRows = 0;
};

/// The whole forest at one moment.
struct Overview {
    FitState moment;
    RowScope scope = RowScope::All;
    std::size_t rows = 0;
    Evaluation evaluation;
    std::vector<TreeError> trees;
    std::vector<std::size_t> worstFirst;
    RowList disagreements;
    std::vector<NamedShare> importance; ///< of the original forest's leading columns, on the training rows
    std::size_t treeNumbers = 0;        ///< the entries of the Jankowski matrices that hold something
    std::optional<ForestMap> map;
};

/// What depends on the forest alone is taken from `earlier`, if that is of the same forest.
Overview overviewOf(const FitState& moment, RowScope scope, const Overview* earlier = nullptr,
                    const JobControl& control = {});

} // namespace indt
