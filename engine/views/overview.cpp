#include "views/overview.h"

#include "tree/prediction.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

std::vector<NamedShare> leadingColumns(const TrainedForest& forest, const JobControl& control) {
    constexpr std::size_t mostColumns = 15;
    std::vector<NamedShare> shares;
    for (const double share : columnImportance(forest.trees, forest.labelled(forest.split.training), control))
        shares.push_back({forest.schema.features[shares.size()].name, share});
    return largestShares(std::move(shares), mostColumns);
}

TreeError errorOfTree(const Tree& original, const Tree& decoded, const LabelledRows& data, const JobControl& control) {
    control.throwIfStopped();
    std::vector<NodeError> errors(original.size());
    if (sameTree(original, decoded))
        return {thumbnailOf(original, errors)};
    const TreeComparison comparison = compareTrees(original, decoded, data, control);
    for (const NodePair& node : comparison.nodes)
        if (node.position[Original] != Node::none)
            errors[node.position[Original]] = {node.status, static_cast<std::uint32_t>(node.rerouted)};
    return {thumbnailOf(original, errors), original.size() - comparison.exactNodes, comparison.reroutedRows};
}

void addDisagreements(RowList& list, const Forest& decoded, const Rows& rows, const JobControl& control) {
    const TrainedForest& forest = *list.forest;
    const PerSide<std::vector<double>> all{predict({forest.trees, forest.schema}, forest.features, rows, control),
                                           predict({decoded, forest.schema}, forest.features, rows, control)};
    for (std::size_t at = 0; at < rows.size(); ++at)
        if (!predictAlike(forest.schema, all[Original][at], all[Reconstructed][at])) {
            list.rows.push_back(rows[at]);
            for (const Side side : sides)
                list.predictions[side].push_back(all[side][at]);
        }
}

} // namespace

Overview overviewOf(const FitState& moment, RowScope scope, const Overview* earlier, const JobControl& control) {
    const TrainedForest& forest = *moment.forest;
    const Rows rows = rowsIn(forest, scope);
    std::shared_ptr<const DecodedForest> reconstruction = moment.decoded;
    if (moment.model && !reconstruction)
        reconstruction = std::make_shared<const DecodedForest>(decodeForest(*moment.model, forest.schema, 1, control));
    const Forest& decoded = reconstruction ? reconstruction->trees : forest.trees;

    Overview overview{moment, scope, rows.size(), evaluate(forest, moment.model ? &decoded : nullptr, control)};
    overview.importance = earlier != nullptr && earlier->moment.forest == moment.forest
                              ? earlier->importance
                              : leadingColumns(forest, control);
    overview.treeNumbers = 2 * nodeCount(forest.trees);
    for (std::size_t tree = 0; tree < decoded.size(); ++tree)
        overview.trees.push_back(errorOfTree(forest.trees[tree], decoded[tree], forest.labelled(rows), control));

    overview.worstFirst.resize(decoded.size());
    std::iota(overview.worstFirst.begin(), overview.worstFirst.end(), 0);
    const auto damage = [&](std::size_t tree) {
        return std::pair(overview.trees[tree].reroutedRows, overview.trees[tree].wrongNodes);
    };
    std::stable_sort(overview.worstFirst.begin(), overview.worstFirst.end(),
                     [&](std::size_t a, std::size_t b) { return damage(a) > damage(b); });

    overview.disagreements.forest = moment.forest;
    if (moment.model && overview.evaluation.exact.trees < decoded.size())
        addDisagreements(overview.disagreements, decoded, rows, control);
    if (moment.model && moment.model->shared)
        overview.map = mapForest(*moment.model->shared, control);
    return overview;
}

} // namespace indt
