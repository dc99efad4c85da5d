#include "data/round_thresholds.h"

#include "base/digits.h"

#include <algorithm>

namespace indt {
namespace {

constexpr int cleanDigits = 15;

int decimalsOf(double value) {
    if (value == 0)
        return 0;
    int digits = 1;
    while (digits < allDigits && roundedToDigits(value, digits) != value)
        ++digits;
    return std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))));
}

/// Of the multiples of the coarsest step among … 10, 5, 1, 0.5 … that has any in the range, the nearest to its middle.
std::optional<double> roundestWithin(double from, double to) {
    const double middle = std::midpoint(from, to);
    const double largest = std::max({std::abs(from), std::abs(to), std::numeric_limits<double>::min()});
    const int coarsest = std::min(static_cast<int>(std::log10(largest)) + 1, 300);
    for (int exponent = coarsest; exponent > coarsest - cleanDigits; --exponent)
        for (const double step : {std::pow(10.0, exponent), std::pow(10.0, exponent) / 2}) {
            const double multiple = roundedToDigits(std::round(middle / step) * step, cleanDigits) + 0.0;
            if (multiple >= from && multiple <= to)
                return multiple;
        }
    return std::nullopt;
}

} // namespace

std::optional<double> roundThreshold(Gap gap, std::pair<double, double> range, bool isPair) {
    const auto [low, high] = gap;
    constexpr double margin = 0.1; // of the gap, for new rows that lie just past the known ones
    if (!std::isfinite(high - low))
        return std::nullopt;
    const double from = std::lerp(low, high, margin);
    const double to = std::lerp(low, high, 1 - margin);
    const auto inGap = roundestWithin(from, to);
    const bool areNeighbours = inGap && decimalsOf(*inGap) > std::max(decimalsOf(low), decimalsOf(high));
    if (areNeighbours && !isPair && low >= range.first && low <= range.second)
        return low;
    const auto inRange = roundestWithin(std::max(from, range.first), std::min(to, range.second));
    return inRange && *inRange >= low && *inRange < high ? inRange : std::nullopt;
}

void roundOuterCuts(Feature& feature, const std::vector<double>& values, const Rows& training, bool isPair) {
    for (double* cut : {&feature.cuts.front(), &feature.cuts[feature.finiteCuts() - 1]}) {
        Gap gap;
        for (const Row row : training)
            gap.narrowBy(values[row], *cut);
        *cut = roundThreshold(gap, {-infinity, infinity}, isPair).value_or(*cut);
    }
}

bool mayBeRounded(const Feature& feature) {
    return feature.kind == ColumnKind::Numeric && !feature.style.isTime() && feature.finiteCuts() > 0;
}

} // namespace indt
