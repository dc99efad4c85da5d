#include "splitting/groups_in_time.h"

#include "base/random.h"

#include <algorithm>
#include <functional>

namespace indt {
namespace {

/// How much the target differs between those neighbours among the rows that `counts` accepts, as a mean.
double meanStep(const Dataset& data, const Rows& rows, const std::function<bool(Row, Row)>& counts) {
    double sum = 0;
    double pairs = 0;
    for (std::size_t at = 1; at < rows.size(); ++at)
        if (counts(rows[at - 1], rows[at])) {
            sum += data.targetsApart(rows[at - 1], rows[at]);
            ++pairs;
        }
    return pairs > 0 ? sum / pairs : infinity;
}

} // namespace

bool blocksAreBrief(const Rows& firstOfBlock, const std::vector<double>& times) {
    constexpr double briefShare = 0.02;
    std::vector<double> sorted = times;
    std::erase_if(sorted, [](double time) { return std::isnan(time); });
    std::ranges::sort(sorted);
    std::vector<double> starts(times.size(), missingValue);
    for (Row row = 0; row < times.size(); ++row)
        starts[firstOfBlock[row]] = std::fmin(starts[firstOfBlock[row]], times[row]);
    double rowsSinceStart = 0;
    for (Row row = 0; row < times.size(); ++row)
        if (const double start = starts[firstOfBlock[row]]; times[row] > start)
            rowsSinceStart += static_cast<double>(std::ranges::lower_bound(sorted, times[row]) -
                                                  std::ranges::lower_bound(sorted, start));
    return rowsSinceStart <= briefShare * std::pow(sorted.size(), 2);
}

bool blocksTellMoreThanTime(const Dataset& data, const Rows& firstOfBlock, const std::vector<double>& times) {
    constexpr double clearShare = 0.9;
    Rows byBlock = allRows(data.rows());
    Random(0).shuffle(byBlock);
    Rows byTime = byBlock;
    std::erase_if(byTime, [&](Row row) { return std::isnan(times[row]); });
    std::ranges::stable_sort(byBlock, {}, [&](Row row) { return firstOfBlock[row]; });
    std::ranges::stable_sort(byTime, {}, [&](Row row) { return times[row]; });
    const auto inOneBlock = [&](Row one, Row other) { return firstOfBlock[one] == firstOfBlock[other]; };
    return meanStep(data, byBlock, inOneBlock) < clearShare * meanStep(data, byTime, std::not_fn(inOneBlock));
}

} // namespace indt
