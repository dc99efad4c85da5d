#pragma once

#include "workflow/effects.h"

namespace indt {

/// Each drawn row's contributions to the features that matter most, with what colours them.
struct Swarm {
    struct Line {
        std::size_t feature = 0;
        /// For each row, the rank of its number from 0 to 1, or its category's place by frequency. NaN if missing.
        std::vector<double> shades;
    };

    std::shared_ptr<const Effects> effects;
    std::vector<Line> lines;
};

Swarm swarmOf(std::shared_ptr<const Effects> effects);

} // namespace indt
