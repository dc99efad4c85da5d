#include "compare/intervals.h"

#include <algorithm>

namespace indt {

double tQuantile(double freedom) {
    return normalQuantile + 2.3723 / freedom + 2.8225 / (freedom * freedom);
}

Estimate rateOf(double share, double rows) {
    const double added = normalQuantile * normalQuantile;
    const double centre = (share * rows + added / 2) / (rows + added);
    const double margin = normalQuantile * std::sqrt(rows * share * (1 - share) + added / 4) / (rows + added);
    return {share, share == 0 ? 0 : centre - margin, share == 1 ? 1 : centre + margin};
}

double effectiveCount(std::span<const Observation> observations) {
    double sum = 0;
    double squares = 0;
    for (const Observation& observation : observations) {
        sum += observation.weight;
        squares += observation.weight * observation.weight;
    }
    return sum * sum / squares;
}

Estimate meanOf(std::span<const Observation> observations) {
    constexpr std::size_t fewest = 5;
    if (observations.size() < fewest)
        return {};
    Observation all;
    for (const auto& [weight, sum] : observations)
        all = {all.weight + weight, all.sum + sum};
    const double mean = all.sum / all.weight;
    double squares = 0;
    for (const auto& [weight, sum] : observations)
        squares += std::pow(sum - weight * mean, 2);
    const auto count = static_cast<double>(observations.size());
    const double margin = tQuantile(count - 1) * std::sqrt(squares * count / (count - 1)) / all.weight;
    return {mean, mean - margin, mean + margin};
}

} // namespace indt
