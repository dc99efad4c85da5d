#include "workflow/search_basis.h"

#include "base/text.h"
#include "data/round_thresholds.h"
#include "data/schema_builder.h"
#include "reading/columns/column_names.h"
#include "run/class_choices.h"
#include "splitting/row_splitter.h"
#include "workflow/generating.h"

namespace indt {
namespace {

void roundGrids(TrainedForest& basis, std::size_t firstFeature) {
    for (std::size_t at = firstFeature; at < basis.schema.features.size(); ++at)
        if (Feature& feature = basis.schema.features[at]; mayBeRounded(feature))
            roundOuterCuts(feature, *basis.features.columns[at], basis.split.training,
                           basis.schema.pairAt(at) != nullptr);
}

/// A column without cuts is one that neither growing nor decoding can split on.
Schema searchSchemaOf(const TrainedForest& basis, const std::vector<std::string>& forbidden) {
    Schema schema = basis.schema;
    schema.vote = Vote::Soft; // for the teacher
    std::vector<std::string> names;
    for (const Feature& feature : schema.features)
        names.push_back(feature.name);
    for (const std::string& name : forbidden) {
        const std::vector<std::size_t> matches = matchingColumns(names, name);
        if (matches.empty())
            throw Error({basis.data->source},
                        "{forbid} "_message + inQuotes(name) +
                            " is not a column that trees test. Give one of: " + choicesText(names) + ".");
        for (const std::size_t column : matches)
            schema.features[column].cuts.clear();
    }
    return schema;
}

/// A rate needs some rows to mean anything. A count of wrong rows does not.
std::size_t usualMinLeaf(const TrainedForest& basis, LossChoice loss) {
    if (loss == LossChoice::Errors)
        return 1;
    const auto rows = static_cast<double>(basis.split.training.size());
    // A few extreme values must be able to get a leaf of their own, or they would spoil another's mean.
    const double usual = basis.schema.task == Task::Regression ? 5 : std::clamp(std::sqrt(rows) / 4, 5.0, 20.0);
    return static_cast<std::size_t>(std::clamp(rows / 20, 1.0, usual));
}

/// The lightest row stands for one observation, so that whole weights act as repeated rows do, and the scale of any
/// weights says nothing. One stray light row does not set it.
double unitWeightOf(const TrainedForest& basis) {
    if (!basis.data->weights)
        return 1;
    const LabelledRows training = basis.labelled(basis.split.training);
    double lightest = infinity;
    for (const Row row : training.rows)
        lightest = std::min(lightest, training.weightOf(row));
    return std::max(lightest, training.totalWeight() / static_cast<double>(training.rows.size()) / 10);
}

} // namespace

TrainedForest basisOf(const TrainedForest& source, Origin origin, const InductionOptions& options, int threads,
                      const JobControl& control) {
    TrainedForest basis = *withTrees(source, {}, origin).forest;
    basis.options.vote = Vote::Majority;
    basis.features.columns.resize(source.schema.inputs());
    basis.schema = makeSchema(*source.data, basis.features, source.split.training,
                              {source.schema.rotation, Vote::Majority, threads, source.schema.missingMarkers}, control);
    roundGrids(basis, 0);
    basis.costs = costsOf(basis, options);
    positiveClassOf(basis, options); // so that a wrong name fails before the search
    return basis;
}

Problem problemOf(const TrainedForest& basis, const InductionOptions& options) {
    const std::optional<int> minLeaf = basis.options.minLeaf;
    return {.schema = std::make_shared<const Schema>(searchSchemaOf(basis, options.forbidden)),
            .features = basis.features,
            .rows = basis.split.training,
            .objective = {.target = basis.data->target,
                          .weights = basis.data->weights,
                          .classWeights = answerWeightsOf(basis),
                          .loss = options.loss,
                          .minLeaf = minLeaf ? static_cast<std::size_t>(*minLeaf) : usualMinLeaf(basis, options.loss),
                          .unitWeight = unitWeightOf(basis)}};
}

void addPairsTo(TrainedForest& basis, Problem& problem, std::span<const ColumnPair> pairs) {
    addPairs(basis.schema, basis.features, pairs, basis.split.training);
    roundGrids(basis, basis.schema.features.size() - pairs.size());
    Schema schema = *problem.schema;
    schema.pairs = basis.schema.pairs;
    std::ranges::copy(std::span(basis.schema.features).last(pairs.size()), std::back_inserter(schema.features));
    problem.schema = std::make_shared<const Schema>(std::move(schema));
    problem.features = basis.features;
}

std::shared_ptr<const TrainedForest> readyForTrees(TrainedForest basis) {
    basis.schema.probabilitiesBesideClass = basis.schema.task == Task::Classification;
    for (Feature& feature : basis.schema.features)
        feature.thresholdsBetweenCuts |= mayBeRounded(feature);
    return std::make_shared<const TrainedForest>(std::move(basis));
}

std::shared_ptr<const TrainedForest> basisToSpell(const Splits& splits,
                                                  const std::shared_ptr<const TrainedForest>& basis) {
    std::optional<Schema> own = schemaToSpell(splits, basis->schema);
    if (!own)
        return basis;
    auto copy = std::make_shared<TrainedForest>(*basis);
    copy->schema = std::move(*own);
    return copy;
}

InnerFolds innerFoldsOf(const TrainedForest& basis, std::uint64_t seed) {
    constexpr std::size_t usualFolds = 5;
    const auto dealt = [&](const RowSplitter& splitter, const RowSplit& split) -> InnerFolds {
        const auto count = static_cast<int>(std::min(usualFolds, splitter.mostFolds()));
        return {count, splitter.assignFolds(count, seed), split.method.byTime, split.blocks};
    };
    if (const RowSplitter splitter(*basis.data, basis.split); splitter.mostFolds() >= 2)
        return dealt(splitter, basis.split);
    const RowSplit singly{.training = basis.split.training}; // in one group, single rows are all there is to fold
    return dealt(RowSplitter(*basis.data, singly), singly);
}

} // namespace indt
