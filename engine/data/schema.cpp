#include "data/schema.h"

#include <algorithm>

namespace indt {

Matrix Schema::featuresOf(const Matrix& inputs, const JobControl& control) const {
    Matrix seen = rotated(inputs, rotation, control);
    for (const auto& [column, marker] : missingMarkers) {
        std::vector<double> values = *seen.columns[column];
        std::ranges::replace(values, marker, missingValue);
        seen.columns[column] = std::make_shared<const std::vector<double>>(std::move(values));
    }
    return withPairs(std::move(seen), pairs);
}

std::size_t nearestIndex(std::span<const double> grid, double value) {
    const auto above = static_cast<std::size_t>(std::lower_bound(grid.begin(), grid.end() - 1, value) - grid.begin());
    return above > 0 && value - grid[above - 1] <= grid[above] - value ? above - 1 : above;
}

} // namespace indt
