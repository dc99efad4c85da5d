#include "growth/training_set.h"

#include "base/thread_pool.h"

#include <utility>

namespace indt {
namespace {

/// std::lower_bound without branches, which would be mispredicted half the time.
std::size_t cutsBelow(std::span<const double> cuts, double value) {
    std::size_t first = 0;
    std::size_t length = cuts.size();
    for (; length > 1; length -= length / 2)
        first += cuts[first + length / 2 - 1] < value ? length / 2 : 0;
    return first + (length == 1 && cuts[first] < value ? 1 : 0);
}

std::vector<Bin> binsOf(const Feature& feature, const std::vector<double>& values, const Rows& rows) {
    const std::span cuts(feature.cuts.data(), feature.finiteCuts());
    std::vector<Bin> bins(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double value = values[rows[row]];
        std::size_t bin = cutsBelow(cuts, value);
        if (std::isnan(value))
            bin = TrainingSet::missingBin(feature);
        else if (feature.kind == ColumnKind::Categorical && bin < cuts.size() && cuts[bin] != value)
            bin = cuts.size(); // too rare to have a cut of its own
        bins[row] = static_cast<Bin>(bin);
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

TrainingSet::TrainingSet(const Schema& schema, const Matrix& features, std::span<const double> target, const Rows& rows,
                         bool balanceClasses, int threads, const JobControl& control)
    : schema(schema), features(features), rows(rows), bins(schema.features.size()), mixedBins(bins.size()) {
    ThreadPool(threads, bins.size()).forEach(bins.size(), [&](std::size_t feature, std::size_t) {
        control.throwIfStopped();
        const Feature& column = schema.features[feature];
        bins[feature] = binsOf(column, *features.columns[feature], rows);
        if (column.thresholdsBetweenCuts)
            mixedBins[feature] = mixedBinsOf(column, *features.columns[feature], rows, bins[feature]);
    });
    for (const Row row : rows)
        this->target.push_back(target[row]);
    if (!balanceClasses || schema.task == Task::Regression)
        return;
    classWeights.resize(schema.classes.size());
    for (const double label : this->target)
        ++classWeights[static_cast<std::size_t>(label)];
    for (double& weight : classWeights)
        weight = static_cast<double>(rows.size()) / (static_cast<double>(classWeights.size()) * std::max(weight, 1.0));
}

} // namespace indt
