#include "views/swarm.h"

#include "views/density.h"

namespace indt {
namespace {

/// Equal values share the middle of their ranks. The least value then has 0 and the greatest 1, however common.
std::vector<double> ranksFromZeroToOne(std::vector<double> values) {
    std::vector<double> sorted = values;
    std::erase_if(sorted, [](double value) { return std::isnan(value); });
    if (sorted.empty())
        return values;
    std::ranges::sort(sorted);
    const auto rankOf = [&](double value) {
        const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
        return static_cast<double>((first - sorted.begin()) + (end - sorted.begin()));
    };
    const double least = rankOf(sorted.front());
    const double range = rankOf(sorted.back()) - least;
    for (double& value : values)
        if (!std::isnan(value))
            value = range > 0 ? (rankOf(value) - least) / range : 0.5;
    return values;
}

} // namespace

Swarm swarmOf(std::shared_ptr<const Effects> effects) {
    constexpr std::size_t mostLines = 30;
    const TrainedForest& forest = effects->model->forest();
    Swarm swarm;
    for (const std::size_t feature : effects->ranking) {
        const auto isIdle = [&](const SideEffects& side) { return side.meanSizes[feature] == 0; };
        if (swarm.lines.size() == mostLines || (!swarm.lines.empty() && std::ranges::all_of(effects->sides, isIdle)))
            continue;
        const Values cells = selectRows(forest.features.columns[feature], effects->rows);
        const bool numeric = forest.schema.features[feature].kind == ColumnKind::Numeric;
        swarm.lines.push_back({feature, numeric ? ranksFromZeroToOne(*cells)
                                                : *mapped(cells, placesByShare(densityOf(forest, feature)))});
    }
    swarm.effects = std::move(effects);
    return swarm;
}

} // namespace indt
