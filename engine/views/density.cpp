#include "views/density.h"

namespace indt {
namespace {

std::pair<double, double> rangeToShow(std::vector<double> values, Tails tails) {
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty())
        return {0, 1};
    const auto [least, most] = rangeOf(values);
    const auto valueAt = [&](std::size_t rank) {
        std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
        return values[rank];
    };
    const std::size_t tail = tails == Tails::Cut ? values.size() / 200 : 0;
    const double low = valueAt(tail);
    const double high = valueAt(values.size() - 1 - tail);
    if (least == most)
        return {least - std::max(0.5, std::abs(least) / 1e6), most + std::max(0.5, std::abs(most) / 1e6)};
    if (low == high)
        return {least, most};
    const double longTail = (high - low) / 3;
    return {low - least > longTail ? low : least, most - high > longTail ? high : most};
}

} // namespace

Density densityOf(const TrainedForest& forest, std::size_t feature, Tails tails) {
    constexpr double mostBins = 50;
    const Feature& column = forest.schema.features[feature];
    const std::vector<double>& values = *forest.features.columns[feature];
    Density density{.low = -0.5, .high = static_cast<double>(column.categories.size()) - 0.5};
    std::size_t bins = column.categories.size();
    if (column.kind == ColumnKind::Numeric) {
        std::tie(density.low, density.high) = rangeToShow(values, tails);
        bins = static_cast<std::size_t>(mostBins);
        // Whole numbers get bins of a whole width, or some bins would hold one number more than others.
        const auto isWhole = [](double value) { return std::isnan(value) || value == std::round(value); };
        if (const double count = density.high - density.low + 1; count < 1e6 && std::ranges::all_of(values, isWhole)) {
            const double width = std::ceil(count / mostBins);
            bins = static_cast<std::size_t>(std::ceil(count / width));
            density.low -= 0.5;
            density.high = density.low + static_cast<double>(bins) * width;
        }
    }
    density.shares.resize(bins);
    const Rows rows = allRows(values.size());
    const LabelledRows data = forest.labelled(rows);
    const double total = data.totalWeight();
    for (const Row row : rows) {
        const double along = (values[row] / 2 - density.low / 2) / (density.high / 2 - density.low / 2);
        const double share = data.weightOf(row) / total;
        if (std::isnan(values[row]))
            density.missing += share;
        else if (along >= 0 && along <= 1)
            density.shares[std::min(bins - 1, static_cast<std::size_t>(along * static_cast<double>(bins)))] += share;
        else
            density.outside += share;
    }
    return density;
}

std::vector<double> placesByShare(const Density& density) {
    Rows order = allRows(density.shares.size());
    std::ranges::stable_sort(order, std::greater(), [&](Row category) { return density.shares[category]; });
    std::vector<double> places(order.size());
    for (std::size_t place = 0; place < order.size(); ++place)
        places[order[place]] = static_cast<double>(place);
    return places;
}

} // namespace indt
