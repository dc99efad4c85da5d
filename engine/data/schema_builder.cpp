#include "data/schema_builder.h"

#include "base/thread_pool.h"
#include "data/limits.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

std::vector<double> sortedPresent(const std::vector<double>& values, const Rows& rows) {
    std::vector<double> present;
    present.reserve(rows.size());
    for (const Row row : rows)
        if (!std::isnan(values[row]))
            present.push_back(values[row]);
    hwy::Sorter()(present.data(), present.size(), hwy::SortAscending());
    return present;
}

void dropRepeats(std::vector<double>& sorted) {
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
}

/// Between neighbouring doubles the midpoint may round up, and then it would not part them.
double cutBetween(double low, double high) {
    const double middle = std::midpoint(low, high);
    return middle < high ? middle : low;
}

std::vector<double> numericCuts(const std::vector<double>& sorted, std::size_t most) {
    std::vector<std::size_t> steps; // positions at which the value changes
    for (std::size_t position = 1; position < sorted.size(); ++position)
        if (sorted[position] != sorted[position - 1])
            steps.push_back(position);
    std::vector<double> cuts;
    for (std::size_t cut = 0; cut < std::min(most, steps.size()); ++cut) {
        const std::size_t quantile = (cut + 1) * sorted.size() / (most + 1);
        const std::size_t step =
            steps.size() <= most ? steps[cut] : *std::lower_bound(steps.begin(), steps.end() - 1, quantile);
        cuts.push_back(cutBetween(sorted[step - 1], sorted[step]));
    }
    dropRepeats(cuts);
    return cuts;
}

/// The categories that occur, or the most frequent of them if there are too many.
std::vector<double> categoryCuts(const std::vector<double>& sorted, std::size_t categories, std::size_t most) {
    std::vector<std::size_t> counts(categories);
    for (const double category : sorted)
        ++counts[static_cast<std::size_t>(category)];
    std::vector<double> cuts = sorted;
    dropRepeats(cuts);
    std::stable_sort(cuts.begin(), cuts.end(), [&](double a, double b) {
        return counts[static_cast<std::size_t>(a)] > counts[static_cast<std::size_t>(b)];
    });
    cuts.resize(std::min(most, cuts.size()));
    std::sort(cuts.begin(), cuts.end());
    cuts.shrink_to_fit();
    return cuts;
}

void fillGrid(Feature& feature, const std::vector<double>& values, const Rows& training) {
    const std::vector<double> sorted = sortedPresent(values, training);
    if (sorted.empty())
        return;
    feature.hasMissing = sorted.size() < training.size();
    feature.spread = spreadOf(values, training);
    const std::size_t most = limits::cuts - (feature.hasMissing ? 1 : 0);
    feature.cuts = feature.kind == ColumnKind::Numeric ? numericCuts(sorted, most)
                                                       : categoryCuts(sorted, feature.categories.size(), most);
    if (feature.hasMissing)
        feature.cuts.push_back(presenceCut);
}

/// Quantiles follow where the targets crowd; even steps keep the sparse ends accurate.
std::vector<double> leafLevels(const std::vector<double>& sorted) {
    constexpr std::size_t half = limits::cuts / 2;
    std::vector<double> levels;
    for (std::size_t step = 0; step < half; ++step) {
        levels.push_back(sorted[step * (sorted.size() - 1) / (half - 1)]);
        levels.push_back(std::lerp(sorted.front(), sorted.back(), static_cast<double>(step) / (half - 1)));
    }
    std::sort(levels.begin(), levels.end());
    dropRepeats(levels);
    return levels;
}

} // namespace

Schema makeSchema(const Dataset& data, const Matrix& features, const Rows& training, const SchemaOptions& options,
                  const JobControl& control) {
    Schema schema{.task = data.task(),
                  .vote = options.vote,
                  .target = data.targetColumn.name,
                  .classes = data.targetColumn.categories,
                  .targetStyle = data.targetColumn.style,
                  .zeroIsMissing = options.zeroIsMissing};
    for (const InputColumn& input : data.inputs)
        schema.features.push_back(
            {.name = input.name, .kind = input.kind, .categories = input.categories, .style = input.style});
    if (options.rotation) {
        schema.rotation = options.rotation;
        for (std::size_t component = 0; component < schema.rotation->columns.size(); ++component)
            schema.features[schema.rotation->columns[component]] = {"PC" + std::to_string(component + 1)};
    }
    ThreadPool(options.threads, schema.features.size())
        .forEach(schema.features.size(), [&](std::size_t feature, std::size_t) {
            control.throwIfStopped();
            fillGrid(schema.features[feature], *features.columns[feature], training);
        });
    if (schema.task == Task::Regression) {
        schema.leafLevels = leafLevels(sortedPresent(*data.target, training));
        schema.targetSpread = spreadOf(*data.target, training);
    }
    return schema;
}

} // namespace indt
