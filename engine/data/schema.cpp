#include "data/schema.h"

#include <algorithm>

namespace indt {

std::size_t nearestIndex(std::span<const double> grid, double value) {
    const auto above = static_cast<std::size_t>(std::lower_bound(grid.begin(), grid.end() - 1, value) - grid.begin());
    return above > 0 && value - grid[above - 1] <= grid[above] - value ? above - 1 : above;
}

} // namespace indt
