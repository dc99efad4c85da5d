#include "workflow/effects.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"

namespace indt {
namespace {

Rows drawRows(const TrainedForest& forest, std::size_t most) {
    Rows rows = allRows(forest.data->rows());
    Random(forest.options.seed, Stream::ExplainedRows).shuffle(rows);
    rows.resize(std::min(most, rows.size()));
    rows.shrink_to_fit();
    return rows;
}

/// The weighted mean size of each feature's contributions, or of their distances from those of another explanation.
std::vector<double> meanSizesOf(const LabelledRows& data, const Explanation& explanation,
                                const Explanation* other = nullptr) {
    const double totalWeight = data.totalWeight();
    std::vector<double> sizes(explanation.features);
    for (std::size_t at = 0; at < data.rows.size(); ++at)
        for (std::size_t feature = 0; feature < sizes.size(); ++feature) {
            const double size = std::abs(explanation.of(at)[feature] - (other ? other->of(at)[feature] : 0));
            sizes[feature] += data.weightOf(data.rows[at]) / totalWeight * size;
        }
    return sizes;
}

std::vector<std::size_t> commonestClasses(const TrainedForest& forest) {
    constexpr std::size_t most = 7;
    const std::vector<double> weights = countAll(forest.labelled(forest.split.training)).byClass;
    std::vector<std::size_t> labels(weights.size());
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::stable_sort(labels, std::greater(), [&](std::size_t label) { return weights[label]; });
    labels.resize(std::min(most, labels.size()));
    std::ranges::sort(labels);
    return labels;
}

} // namespace

Effects effectsOf(std::shared_ptr<const ExplainedModel> model, const EffectsOptions& options,
                  const JobControl& control) {
    const TrainedForest& forest = model->forest();
    const std::vector<Side> sides = options.side ? std::vector{*options.side} : model->sides();
    Effects effects{std::move(model), options.label, drawRows(forest, options.rows)};
    const std::size_t features = forest.schema.features.size();
    requireMemory(static_cast<double>(sizeof(double) * sides.size() * effects.rows.size() * features),
                  "A table of these contributions", "Explain fewer rows.");
    const LabelledRows data = forest.labelled(effects.rows);
    const std::vector<std::size_t> labels =
        effects.model->labelsFor(options.label, sides.front(), forest.features, effects.rows, options.threads, control);
    for (const Side side : sides) {
        const auto report = [&](std::string_view phase, double fraction) {
            control.report(phase,
                           (static_cast<double>(effects.sides.size()) + fraction) / static_cast<double>(sides.size()));
        };
        SideEffects own{side, effects.model->explainer(side).explain(forest.features, effects.rows, labels,
                                                                     options.threads, {control.stop, report})};
        own.meanSizes = meanSizesOf(data, own.explanation);
        effects.sides.push_back(std::move(own));
    }
    if (sides.size() == 2)
        effects.meanGaps = meanSizesOf(data, effects.sides[0].explanation, &effects.sides[1].explanation);
    effects.ranking = effects.model->features();
    std::ranges::stable_sort(effects.ranking, std::greater(),
                             [&](std::size_t feature) { return effects.sides.front().meanSizes[feature]; });
    return effects;
}

std::string describeRows(const Effects& effects) {
    const std::size_t all = effects.model->forest().data->rows();
    return (effects.rows.size() == all ? "the " : countText(effects.rows.size()) + " of the ") + counted(all, "row");
}

Dependence dependenceOf(const Effects& effects, std::size_t feature, int threads, const JobControl& control) {
    constexpr std::size_t mostOwnCurves = 20;
    const TrainedForest& forest = effects.model->forest();
    Dependence dependence{feature, effects.label ? std::vector{*effects.label} : commonestClasses(forest)};
    const auto curvesOf = [&](Side side, const Rows& rows, int ownThreads, const JobControl& ownControl) {
        const Explainer& explainer = effects.model->explainer(side);
        std::vector<ModelOutput> outputs;
        for (const std::size_t label : dependence.labels)
            outputs.push_back(explainer.outputFor(label));
        return partialDependence(explainer.ensemble(), outputs, forest.labelled(rows), feature, ownThreads, ownControl);
    };
    for (const SideEffects& own : effects.sides)
        dependence.means.push_back(curvesOf(own.side, effects.rows, threads, control));
    for (std::size_t at = 0; effects.label && at < std::min(mostOwnCurves, effects.rows.size()); ++at)
        dependence.ownCurves.push_back(curvesOf(effects.sides.front().side, {effects.rows[at]}, 1, {control.stop})[0]);
    return dependence;
}

} // namespace indt
