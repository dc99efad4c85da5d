#include "induction/taught_rows.h"

#include "base/random.h"
#include "base/thread_pool.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t neighbours = 20;
/// Finding neighbours takes the square of this.
constexpr std::size_t mostParents = 6'000;

/// Numbers in deviations, with the mean for a missing or infinite one. Categories stay their numbers.
std::vector<float> scaledColumn(const Feature& feature, const std::vector<double>& values, const Rows& rows) {
    const bool numeric = feature.kind == ColumnKind::Numeric;
    std::vector<float> scaled;
    for (const Row row : rows)
        if (const double value = values[row]; !std::isfinite(value))
            scaled.push_back(numeric ? 0 : -1);
        else
            scaled.push_back(static_cast<float>(numeric ? feature.spread.standardise(value) : value));
    return scaled;
}

/// Positions among the rows. A row that is alone is its own neighbour.
Rows neighboursOf(std::size_t own, std::size_t rows, const Schema& schema,
                  const std::vector<std::vector<float>>& columns) {
    constexpr float otherCategory = 2; // the mean squared distance of two standardised numbers
    std::vector<float> distances(rows);
    for (std::size_t feature = 0; feature < columns.size(); ++feature) {
        const std::vector<float>& values = columns[feature];
        const float value = values.empty() ? 0 : values[own];
        if (schema.features[feature].kind == ColumnKind::Numeric)
            for (std::size_t row = 0; row < values.size(); ++row)
                distances[row] += (values[row] - value) * (values[row] - value);
        else
            for (std::size_t row = 0; row < values.size(); ++row)
                distances[row] += values[row] != value ? otherCategory : 0;
    }
    distances[own] = std::numeric_limits<float>::infinity();
    const Rows all = allRows(rows);
    Rows nearest(std::clamp<std::size_t>(rows - 1, 1, neighbours));
    std::partial_sort_copy(all.begin(), all.end(), nearest.begin(), nearest.end(),
                           [&](Row a, Row b) { return std::pair(distances[a], a) < std::pair(distances[b], b); });
    return nearest;
}

} // namespace

MixedRows mixRows(const Schema& schema, const Matrix& features, Rows rows, std::size_t count, std::uint64_t seed,
                  int threads, const JobControl& control) {
    Random random(seed, Stream::TaughtRows);
    random.shuffle(rows);
    rows.resize(std::min(rows.size(), mostParents));
    std::vector<std::vector<float>> scaled(schema.inputs());
    for (std::size_t feature = 0; feature < scaled.size(); ++feature)
        if (!schema.features[feature].cuts.empty())
            scaled[feature] = scaledColumn(schema.features[feature], *features.columns[feature], rows);
    std::vector<Rows> nearest(std::min(rows.size(), count));
    ThreadPool(threads, nearest.size()).forEach(nearest.size(), [&](std::size_t own, std::size_t) {
        control.throwIfStopped();
        nearest[own] = neighboursOf(own, rows.size(), schema, scaled);
    });

    std::vector<std::array<Row, 2>> parents;
    for (std::size_t row = 0; row < count; ++row) {
        const std::size_t own = row % nearest.size();
        parents.push_back({rows[own], rows[nearest[own][random.below(nearest[own].size())]]});
    }
    MixedRows mixed;
    for (const auto& pair : parents)
        mixed.parents.push_back(pair.front());
    for (const Values& column : std::span(features.columns).first(schema.inputs())) {
        std::vector<double> cells;
        for (const auto& pair : parents)
            cells.push_back((*column)[pair[random.below(2)]]);
        mixed.features.columns.push_back(std::make_shared<const std::vector<double>>(std::move(cells)));
    }
    mixed.features = withPairs(std::move(mixed.features), schema.pairs);
    return mixed;
}

} // namespace indt
