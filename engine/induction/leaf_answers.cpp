#include "induction/leaf_answers.h"

#include "data/grids.h"
#include "tree/ensemble.h"
#include "tree/shares.h"

namespace indt {
namespace {

using Shares = std::vector<double>;

/// For each node. Only those of leaves are filled.
std::vector<Shares> meanProbabilities(const Tree& tree, const LabelledRows& data, std::span<const RowCounts> counts,
                                      const Objective& objective) {
    const std::size_t classes = data.schema.classes.size();
    std::vector<Shares> means(tree.size(), Shares(classes));
    for (const Row row : data.rows) {
        const std::size_t leaf = tree.positionOf(tree.leafOf(data.schema, data.features, row));
        const std::span<const double> own = objective.probabilitiesOf(row, classes);
        for (std::size_t label = 0; label < classes; ++label)
            means[leaf][label] += data.weightOf(row) / counts[leaf].weight * own[label];
    }
    return means;
}

std::vector<Shares> temperedShares(const Tree& tree, std::span<const RowCounts> counts, double unitWeight) {
    std::vector<Shares> shares(tree.size());
    shares.front() = counts.front().byClass;
    for (double& share : shares.front())
        share /= counts.front().weight;
    for (const Node& node : tree.nodes()) {
        if (node.isLeaf())
            continue;
        const Shares& above = shares[tree.positionOf(node)];
        for (const int child : {node.left, node.left + 1}) {
            shares[child] = counts[child].byClass;
            shares[child].resize(above.size());
            for (std::size_t label = 0; label < above.size(); ++label)
                shares[child][label] =
                    (shares[child][label] + unitWeight * above[label]) / (counts[child].weight + unitWeight);
        }
    }
    return shares;
}

Tree answered(const Tree& tree, const LabelledRows& data, std::span<const RowCounts> counts,
              const Objective& objective) {
    std::vector<Shares> shares;
    if (data.schema.task == Task::Classification)
        shares = objective.probabilities ? meanProbabilities(tree, data, counts, objective)
                                         : temperedShares(tree, counts, objective.unitWeight);
    std::vector<Node> nodes = tree.nodes();
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        Node& node = nodes[at];
        node.cover = counts[at].weight;
        if (!node.isLeaf() || counts[at].rows == 0)
            continue;
        if (shares.empty()) {
            node.value = leafValueFor(counts[at].meanTarget(), data.schema);
            continue;
        }
        setShares(node, shares[at]);
        const bool followsAnswers = objective.probabilities && objective.loss == LossChoice::Errors;
        node.value = static_cast<double>(
            cheapestClass(followsAnswers ? counts[at].byClass : shares[at], objective.classWeights));
    }
    return Tree(std::move(nodes));
}

} // namespace

Tree answeredByRows(const Tree& tree, const Schema& schema, const Problem& problem) {
    const LabelledRows data = problem.objective.labelled(schema, problem.features, problem.rows);
    return answered(tree, data, countRows(tree, data), problem.objective);
}

Tree answeredAndMerged(const Tree& tree, const Schema& schema, const Problem& problem, const Pins& pins) {
    const LabelledRows data = problem.objective.labelled(schema, problem.features, problem.rows);
    const std::vector<RowCounts> counts = countRows(tree, data);
    const Tree whole = answered(tree, data, counts, problem.objective);
    const auto areAlike = [&](const Node& left, const Node& right, std::size_t parent) {
        if (left.value != right.value || problem.objective.lossFor(schema).kind() != Loss::Kind::BrierAndErrors)
            return left.value == right.value;
        if (problem.objective.probabilities)
            return left.shares == right.shares;
        return counts[parent].byClass[left.label()] == counts[parent].weight; // both are pure
    };
    std::vector<Node> nodes = whole.nodes();
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        if (node->isLeaf() || pins.mustSplit(node->index))
            continue;
        const Node& left = nodes[node->left];
        const Node& right = nodes[node->left + 1];
        if (left.isLeaf() && right.isLeaf() && areAlike(left, right, static_cast<std::size_t>(nodes.rend() - node) - 1))
            *node = {.index = node->index, .value = left.value, .shares = left.shares};
    }
    const Tree merged(reachedFromRoot(nodes));
    return merged.size() < whole.size() ? answeredByRows(merged, schema, problem) : whole;
}

} // namespace indt
