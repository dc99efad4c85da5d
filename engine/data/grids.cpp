#include "data/grids.h"

#include "base/digits.h"
#include "data/limits.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <numeric>
#include <queue>

namespace indt {
namespace {

/// Positions in a sorted column at which the value changes.
using Steps = std::vector<std::size_t>;

std::vector<double> sortedPresent(const std::vector<double>& values, const Rows& rows) {
    std::vector<double> present;
    present.reserve(rows.size());
    for (const Row row : rows)
        if (!std::isnan(values[row]))
            present.push_back(values[row]);
    // Highway pads with the largest finite number, which would then take an infinite one's place.
    const auto endless = std::partition(present.begin(), present.end(), [](double value) { return value < infinity; });
    hwy::Sorter()(present.data(), static_cast<std::size_t>(endless - present.begin()), hwy::SortAscending());
    return present;
}

template <class Item>
void sortWithoutRepeats(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Between neighbouring doubles the midpoint may round up, and then it would not part them.
double cutBetween(double low, double high) {
    if (std::isinf(low) || std::isinf(high))
        return thresholdBetween(low, high);
    const double middle = std::midpoint(low, high);
    return middle < high ? middle : low;
}

Steps stepsOf(const std::vector<double>& sorted) {
    Steps steps;
    steps.reserve(sorted.size());
    for (std::size_t position = 1; position < sorted.size(); ++position)
        if (sorted[position] != sorted[position - 1])
            steps.push_back(position);
    return steps;
}

/// The outermost steps, and then ever fewer, until quantiles are as dense. A few extreme rows can carry most of a
/// target's variance, and must not hide among the many rows of a quantile.
void addTails(const Steps& steps, std::size_t rowsPerQuantile, Steps& chosen) {
    constexpr std::size_t growth = 16;
    for (std::size_t rank = 0; rank / growth <= rowsPerQuantile && rank < steps.size(); rank += 1 + rank / growth) {
        chosen.push_back(steps[rank]);
        chosen.push_back(steps[steps.size() - 1 - rank]);
    }
}

void addWidestGaps(const std::vector<double>& sorted, const Steps& steps, Steps& chosen) {
    constexpr std::size_t gaps = 256;
    using Gap = std::pair<double, std::size_t>;
    std::priority_queue<Gap, std::vector<Gap>, std::greater<>> widest;
    for (const std::size_t step : steps) {
        const double width = sorted[step] - sorted[step - 1];
        if (widest.size() == gaps && width <= widest.top().first)
            continue;
        widest.emplace(width, step);
        if (widest.size() > gaps)
            widest.pop();
    }
    for (; !widest.empty(); widest.pop())
        chosen.push_back(widest.top().second);
}

/// At most `count` steps, with about equally many rows between them. A value that fills several quantiles gets a step
/// on either side.
void addQuantiles(const Steps& steps, std::size_t rows, std::size_t count, Steps& chosen) {
    auto step = steps.begin();
    for (std::size_t quantile = 1; quantile <= count; ++quantile) {
        const auto next = std::lower_bound(step, steps.end() - 1, quantile * rows / (count + 1));
        chosen.push_back(next == step && step != steps.begin() ? *(step - 1) : *next);
        step = next;
    }
}

/// All of the steps, or the most telling ones if there are too many.
Steps thinned(const std::vector<double>& sorted, const Steps& steps, std::size_t most) {
    if (steps.size() <= most)
        return steps;
    Steps chosen;
    addTails(steps, sorted.size() / most, chosen);
    addWidestGaps(sorted, steps, chosen);
    sortWithoutRepeats(chosen);
    addQuantiles(steps, sorted.size(), most - chosen.size(), chosen);
    sortWithoutRepeats(chosen);
    return chosen;
}

/// The categories that occur, or the most frequent of them if there are too many.
std::vector<double> categoryCuts(const std::vector<double>& sorted, std::size_t categories, std::size_t most) {
    std::vector<std::size_t> counts(categories);
    for (const double category : sorted)
        ++counts[static_cast<std::size_t>(category)];
    std::vector<double> cuts;
    std::ranges::unique_copy(sorted, std::back_inserter(cuts));
    std::stable_sort(cuts.begin(), cuts.end(), [&](double a, double b) {
        return counts[static_cast<std::size_t>(a)] > counts[static_cast<std::size_t>(b)];
    });
    cuts.resize(std::min(most, cuts.size()));
    std::sort(cuts.begin(), cuts.end());
    cuts.shrink_to_fit();
    return cuts;
}

} // namespace

void fillGrid(Feature& feature, const std::vector<double>& values, const Rows& training) {
    const std::vector<double> sorted = sortedPresent(values, training);
    if (sorted.empty())
        return;
    feature.hasMissing = sorted.size() < training.size();
    feature.spread = spreadOf(values, training);
    const std::size_t most = limits::cuts - (feature.hasMissing ? 1 : 0);
    if (feature.kind == ColumnKind::Categorical) {
        feature.cuts = categoryCuts(sorted, feature.categories.size(), most);
    } else {
        const Steps steps = stepsOf(sorted);
        for (const std::size_t step : thinned(sorted, steps, most))
            feature.cuts.push_back(cutBetween(sorted[step - 1], sorted[step]));
        feature.thresholdsBetweenCuts = steps.size() > most;
    }
    if (feature.hasMissing)
        feature.cuts.push_back(presenceCut);
}

void fillLeafLevels(Schema& schema, const std::vector<double>& target, const Rows& training) {
    // The targets' own values are what pure leaves hold.
    const std::vector<double> sorted = sortedPresent(target, training);
    std::vector<double> levels{sorted.front()};
    for (const std::size_t step : thinned(sorted, stepsOf(sorted), limits::cuts - 1))
        levels.push_back(sorted[step]);
    // Even steps narrow the gaps between those, so that two words are enough for most other leaves.
    const std::size_t even = std::min(limits::cuts / 2, limits::cuts - levels.size());
    for (std::size_t step = 1; step <= even; ++step)
        levels.push_back(
            std::lerp(sorted.front(), sorted.back(), static_cast<double>(step) / static_cast<double>(even + 1)));
    sortWithoutRepeats(levels);
    schema.leafLevels = std::move(levels);
    schema.leavesBetweenLevels = true;
    schema.targetSpread = spreadOf(target, training);
}

double thresholdBetween(double low, double high) {
    // A threshold is finite. Beside an infinite cell it lies just past the last finite one.
    if (std::isinf(low) && std::isinf(high))
        return 0;
    constexpr double largest = std::numeric_limits<double>::max();
    if (std::isinf(low))
        low = std::max(high - std::max(std::abs(high), 1.0), -largest);
    if (std::isinf(high))
        high = std::min(low + std::max(std::abs(low), 1.0), largest);
    const double plain = plainestBetween(std::lerp(low, high, 0.375), std::lerp(low, high, 0.625));
    return plain < high ? plain : low;
}

double leafValueFor(double mean, const Schema& schema) {
    const std::vector<double>& levels = schema.leafLevels;
    const double level = levels[nearestIndex(levels, mean)];
    if (level == mean || !schema.leavesBetweenLevels)
        return level;
    if (mean == 0)
        return 0;
    constexpr int digitsOfDeviation = 5;
    const auto decade = [](double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)))); };
    const int digits = std::max(shortDigits, decade(mean) - decade(schema.targetSpread.deviation) + digitsOfDeviation);
    return std::clamp(roundedToDigits(mean, digits), levels.front(), levels.back());
}

} // namespace indt
