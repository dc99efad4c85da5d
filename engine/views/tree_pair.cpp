#include "views/tree_pair.h"

#include "base/text.h"
#include "fitting/adaptation.h"
#include "implicit/code_space.h"
#include "implicit/node_readings.h"
#include "run/class_choices.h"
#include "tree/shares.h"
#include "tree/wording.h"
#include "workflow/generating.h"

#include <algorithm>

namespace indt {
namespace {

std::string treeTitle(std::size_t tree) {
    return "Tree " + std::to_string(tree + 1);
}

std::vector<double> lossesOf(const TreePair& pair, const JobControl& control) {
    const Codec codec = pair.moment.model->codec(pair.schema());
    const std::vector<double> original =
        nodeLosses(*pair.networks, codec, pair.trees[Original], pair.moment.lossWeights, control);
    std::vector<double> losses;
    for (const NodePair& node : pair.comparison.nodes)
        losses.push_back(node.position[Original] == Node::none ? 0 : original[node.position[Original]]);
    return losses;
}

} // namespace

int TreePair::digitsAt(const NodePair& pair) const {
    const Node* first = nodeOf(pair, Original);
    const Node* second = nodeOf(pair, Reconstructed);
    if (first == nullptr || second == nullptr || first->test.feature() != second->test.feature())
        return shortDigits;
    return std::max(leafDigits[pair.position[Original]], digitsToTellApart(first->number(), second->number()));
}

Rows rowsIn(const TrainedForest& forest, RowScope scope) {
    if (scope == RowScope::All)
        return allRows(forest.data->rows());
    return scope == RowScope::Training ? forest.split.training : forest.split.heldOut;
}

const char* rowNoun(RowScope scope) {
    return std::array{"row", "training row", "held-out row"}[static_cast<std::size_t>(scope)];
}

std::string countedRows(std::size_t count, RowScope scope) {
    return counted(count, rowNoun(scope));
}

FitState lastMoment(const Run& run) {
    return run.fit ? FitState{run.forest, run.fit->model, run.fit->options.lossWeights, run.reconstruction}
                   : FitState{run.forest};
}

TreePair reconstructionPair(const FitState& moment, std::size_t tree, std::optional<int> step,
                            const JobControl& control) {
    const Tree& original = moment.forest->trees[tree];
    if (!moment.model)
        return {moment, PairKind::Alone, {original, original}, {treeTitle(tree)}, {tree, tree}};

    const Codec codec = moment.model->codec(moment.forest->schema);
    const std::string heading = "Original tree " + std::to_string(tree + 1);
    std::shared_ptr<const Pages> networks = moment.model->networksOf(tree);
    if (!networks)
        return {moment,
                PairKind::Reconstruction,
                {original, decodeTree(*moment.model, tree, codec).tree},
                {heading, "Not fitted yet"},
                {tree, tree}};
    std::string title = "Reconstruction";
    if (step && moment.model->meta) {
        PassBuffers buffers;
        Pages adapted;
        for (const PageTask& task : PageTask::of(original, networks->size(), codec, moment.lossWeights)) {
            control.throwIfStopped();
            adapted.push_back(adapt(*moment.model->meta, task, *step, buffers));
        }
        networks = std::make_shared<const Pages>(std::move(adapted));
        title = *step == 0 ? "The shared start" : "After " + counted(*step, "step");
    }
    return {moment,
            PairKind::Reconstruction,
            {original, decodeTree(*networks, codec, control).tree},
            {heading, title},
            {tree, tree},
            networks};
}

TreePair walkingPair(const FitState& moment, std::size_t from, std::size_t to, double share,
                     const JobControl& control) {
    const CodeSpace space(*moment.model, moment.forest->schema);
    const Forest& trees = moment.forest->trees;
    if (share >= 1)
        return {moment, PairKind::TwoTrees, {trees[from], trees[to]}, {treeTitle(from), treeTitle(to)}, {from, to}};
    return {moment,
            PairKind::TwoTrees,
            {trees[from], space.decode(between(space.codeOf(from), space.codeOf(to), share), control)},
            {treeTitle(from), fixedText(100 * share, 0) + "% of the way to tree " + std::to_string(to + 1)},
            {from, from}};
}

TreePair pairOfFits(const PerSide<FitState>& fits, const PerSide<std::string>& titles, std::size_t tree, RowScope scope,
                    const JobControl& control) {
    TreePair pair{.moment = fits[Original], .kind = PairKind::TwoTrees, .titles = titles, .places = {tree, tree}};
    for (const Side side : sides) {
        pair.audits[side] = std::make_shared<const TreePair>(
            measured(reconstructionPair(fits[side], tree, {}, control), scope, control));
        pair.trees[side] = pair.audits[side]->trees[Reconstructed];
    }
    return pair;
}

TreePair measured(TreePair pair, RowScope scope, const JobControl& control) {
    const TrainedForest& forest = *pair.moment.forest;
    const Rows rows = rowsIn(forest, scope);
    pair.scope = scope;
    pair.rows = rows.size();
    if (!pair.outcome && forest.schema.classes.size() == 2)
        pair.outcome = positiveClassOf(forest);
    pair.leafRange = {infinity, -infinity};
    for (const Node& node : pair.trees[Original].nodes())
        if (const double value = pair.showsRates() ? rateAt(node, pair) : node.value; node.isLeaf())
            pair.leafRange = {std::min(pair.leafRange.first, value), std::max(pair.leafRange.second, value)};
    pair.leafDigits = digitsAmongLeaves(pair.trees[Original]);
    pair.comparison = compareTrees(pair.trees[Original], pair.trees[Reconstructed], forest.labelled(rows), control);
    if (pair.networks)
        pair.losses = lossesOf(pair, control);
    return pair;
}

std::vector<NodeIndex> errorsByDamage(const TreeComparison& comparison) {
    std::vector<const NodePair*> errors;
    for (const NodePair& node : comparison.nodes) // an extra or missing node follows from an error above it
        if (node.status != NodeStatus::Exact && node.status != NodeStatus::Extra && node.status != NodeStatus::Missing)
            errors.push_back(&node);
    std::stable_sort(errors.begin(), errors.end(), [](const NodePair* a, const NodePair* b) {
        return std::pair(a->rerouted, a->status) > std::pair(b->rerouted, b->status);
    });
    std::vector<NodeIndex> indices(errors.size());
    std::transform(errors.begin(), errors.end(), indices.begin(), [](const NodePair* node) { return node->index; });
    return indices;
}

double rateAt(const Node& leaf, const TreePair& pair) {
    return probabilitiesOf(leaf, pair.schema().classes.size())[pair.outcome.value_or(0)];
}

Run runOfTree(const TreePair& pair, Side side) {
    auto forest =
        std::make_shared<TrainedForest>(*withTrees(*pair.moment.forest, {pair.trees[side]}, Origin::Generated).forest);
    if (auto& boosting = forest->schema.boosting)
        boosting->treeClasses = {boosting->treeClasses[pair.places[side]]};
    return {forest};
}

RowPath pathOf(const TreePair& pair, const Matrix& features, Row row) {
    const Node& first = pair.trees[Original].leafOf(pair.schema(), features, row);
    const Node& second = pair.trees[Reconstructed].leafOf(pair.schema(), features, row);
    RowPath path{{first.index, second.index}};
    NodeIndex shared = first.index;
    while (!isUnder(second.index, shared))
        shared /= 2;
    if (first.index != second.index || !leavesAlike(pair.schema(), first.value, second.value))
        path.parting = shared;
    return path;
}

} // namespace indt
