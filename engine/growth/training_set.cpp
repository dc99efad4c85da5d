#include "growth/training_set.h"

#include "base/thread_pool.h"

#include <utility>

namespace indt {
namespace {

/// Searches overlap their waits for memory when so many go on side by side.
constexpr std::size_t searchesAtOnce = 16;
using Cells = std::array<double, searchesAtOnce>;

/// std::lower_bound for each value, without branches, which would be mispredicted half the time.
std::array<std::size_t, searchesAtOnce> cutsBelow(std::span<const double> cuts, const Cells& values) {
    std::array<std::size_t, searchesAtOnce> first{};
    for (std::size_t length = cuts.size(); length > 0; length = length == 1 ? 0 : length - length / 2) {
        const std::size_t step = std::max<std::size_t>(length / 2, 1);
        for (std::size_t at = 0; at < searchesAtOnce; ++at)
            first[at] += step * static_cast<std::size_t>(cuts[first[at] + step - 1] < values[at]);
    }
    return first;
}

std::vector<Bin> binsOf(const Feature& feature, const std::vector<double>& values, const Rows& rows) {
    const std::span cuts(feature.cuts.data(), feature.finiteCuts());
    std::vector<Bin> bins(rows.size());
    Cells cells{};
    for (std::size_t start = 0; start < rows.size(); start += searchesAtOnce) {
        const std::size_t count = std::min(searchesAtOnce, rows.size() - start);
        for (std::size_t at = 0; at < count; ++at)
            cells[at] = values[rows[start + at]];
        const auto below = cutsBelow(cuts, cells);
        for (std::size_t at = 0; at < count; ++at) {
            std::size_t bin = below[at];
            if (std::isnan(cells[at]))
                bin = TrainingSet::missingBin(feature);
            else if (feature.kind == ColumnKind::Categorical && bin < cuts.size() && cuts[bin] != cells[at])
                bin = cuts.size(); // too rare to have a cut of its own
            bins[start + at] = static_cast<Bin>(bin);
        }
    }
    return bins;
}

/// The outer bins are left out, since no threshold lies beyond the grid. They hold one training value each.
std::vector<bool> mixedBinsOf(const Feature& feature, const std::vector<double>& values, const Rows& rows,
                              const std::vector<Bin>& bins) {
    std::vector<double> last(TrainingSet::missingBin(feature) + 1, missingValue);
    std::vector<std::uint8_t> changes(last.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double value = values[rows[row]];
        changes[bins[row]] |=
            static_cast<std::uint8_t>(std::islessgreater(std::exchange(last[bins[row]], value), value));
    }
    changes.front() = changes[feature.finiteCuts()] = 0;
    return {changes.begin(), changes.end()};
}

} // namespace

TrainingSet::TrainingSet(const LabelledRows& data, std::vector<double> classWeights, int threads,
                         const JobControl& control)
    : schema(data.schema), features(data.features), rows(data.rows), bins(schema.features.size()),
      mixedBins(bins.size()), classWeights(std::move(classWeights)) {
    ThreadPool(threads, bins.size()).forEach(bins.size(), [&](std::size_t feature, std::size_t) {
        control.throwIfStopped();
        const Feature& column = schema.features[feature];
        if (column.cuts.empty()) // no split can test it
            return;
        bins[feature] = binsOf(column, *features.columns[feature], rows);
        if (column.thresholdsBetweenCuts)
            mixedBins[feature] = mixedBinsOf(column, *features.columns[feature], rows, bins[feature]);
    });
    const double meanWeight = data.totalWeight() / static_cast<double>(rows.size());
    for (const Row row : rows) {
        target.push_back(data.target[row]);
        if (!data.weights.empty())
            rowWeights.push_back(data.weights[row] / meanWeight);
    }
}

std::vector<double> balancingWeights(const LabelledRows& data) {
    return data.schema.task == Task::Regression ? std::vector<double>() : balancingWeights(countAll(data));
}

std::vector<double> balancingWeights(const RowCounts& counts) {
    const double meanWeight = counts.weight / static_cast<double>(counts.rows); // which stands in for an absent class
    std::vector<double> weights;
    for (const double own : counts.byClass)
        weights.push_back(counts.weight / (static_cast<double>(counts.byClass.size()) * (own > 0 ? own : meanWeight)));
    return weights;
}

} // namespace indt
