#include "induction/sharpening.h"

#include "data/grids.h"
#include "growth/refitting.h"

#include <algorithm>

namespace indt {
namespace {

/// A row near a threshold, and how much more it loses in the left subtree than in the right one.
struct Neighbour {
    double value = 0;
    Row row = 0;
    double excess = 0;
};

double lossBelow(std::span<const Node> nodes, int top, const TrainingSet& set, Row row) {
    const Node* node = &nodes[top];
    while (!node->isLeaf())
        node = &nodes[node->left + (set.passes(row, node->test) ? 0 : 1)];
    if (set.schema.task == Task::Classification)
        return node->value == set.target[row] ? 0 : set.weightOf(row);
    return std::pow((node->value - set.target[row]) / set.schema.targetSpread.deviation, 2);
}

/// In ascending order, as many on either side of the threshold as a few bins hold.
std::vector<Neighbour> rowsNear(const Test& test, const Rows& rows, const TrainingSet& set) {
    const std::size_t reach = 4 * (1 + set.rows.size() / set.schema.features[test.feature()].cuts.size());
    std::vector<Neighbour> below;
    std::vector<Neighbour> above;
    for (const Row row : rows)
        if (const double value = set.cellOf(row, test.feature()); !std::isnan(value))
            (value <= test.threshold() ? below : above).push_back({.value = value, .row = row});
    const auto place = [](const Neighbour& neighbour) { return std::pair(neighbour.value, neighbour.row); };
    const auto keepNearest = [&](std::vector<Neighbour>& side, auto nearer) {
        const auto end = side.begin() + static_cast<std::ptrdiff_t>(std::min(reach, side.size()));
        std::ranges::nth_element(side, end, nearer, place);
        side.erase(end, side.end());
    };
    keepNearest(below, std::greater());
    keepNearest(above, std::less());
    below.insert(below.end(), above.begin(), above.end());
    std::ranges::sort(below, {}, place);
    return below;
}

/// With both subtrees held still.
double bestThreshold(std::span<const Node> nodes, const Node& split, const Rows& rows, const TrainingSet& set) {
    std::vector<Neighbour> near = rowsNear(split.test, rows, set);
    double threshold = split.test.threshold();
    double least = 0;
    double scale = 0;
    for (Neighbour& neighbour : near) {
        neighbour.excess =
            lossBelow(nodes, split.left, set, neighbour.row) - lossBelow(nodes, split.left + 1, set, neighbour.row);
        least += neighbour.value <= threshold ? neighbour.excess : 0;
        scale += std::abs(neighbour.excess);
    }
    const double rounding = 1e-12 * scale;
    double cost = 0;
    for (std::size_t at = 0; at + 1 < near.size(); ++at) {
        cost += near[at].excess;
        if (near[at].value < near[at + 1].value && cost < least - rounding) {
            least = cost;
            threshold = thresholdBetween(near[at].value, near[at + 1].value);
        }
    }
    const Feature& feature = set.schema.features[split.test.feature()];
    return std::clamp(threshold, feature.cuts.front(), feature.cuts[feature.finiteCuts() - 1]);
}

} // namespace

double trainingLoss(const Tree& tree, const TrainingSet& set) {
    double loss = 0;
    for (Row row = 0; row < set.rows.size(); ++row)
        loss += lossBelow(tree.nodes(), 0, set, row);
    return loss;
}

Tree answeredByRows(const Tree& tree, const TrainingSet& set) {
    std::vector<RowCounts> counts(tree.size());
    for (Row row = 0; row < set.rows.size(); ++row)
        counts[tree.positionOf(tree.leafOf(set.schema, set.features, set.rows[row]))].add(
            {set.schema, set.features, set.target, set.rows}, row);
    std::vector<Node> nodes = tree.nodes();
    for (std::size_t at = nodes.size(); at-- > 0;) {
        Node& node = nodes[at];
        if (!node.isLeaf())
            node.cover = nodes[node.left].cover + nodes[node.left + 1].cover;
        else if (counts[at].rows > 0)
            answerFromRows(node, counts[at], set.schema, set.classWeights);
    }
    return Tree(std::move(nodes));
}

Tree sharpened(const Tree& tree, const TrainingSet& set) {
    const auto mayMove = [&](const Node& node) {
        return node.test.kind() == Test::Kind::AtMost && set.schema.features[node.test.feature()].thresholdsBetweenCuts;
    };
    if (std::ranges::none_of(tree.nodes(), mayMove))
        return tree;
    std::vector<Node> nodes = tree.nodes();
    std::vector<Rows> rowsAt(nodes.size());
    rowsAt.front() = allRows(set.rows.size());
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        Node& node = nodes[at];
        const Rows rows = std::move(rowsAt[at]);
        if (node.isLeaf())
            continue;
        if (mayMove(node))
            setNumber(node, bestThreshold(nodes, node, rows, set), set.schema);
        for (const Row row : rows)
            rowsAt[node.left + (set.passes(row, node.test) ? 0 : 1)].push_back(row);
    }
    return answeredByRows(Tree(std::move(nodes)), set);
}

} // namespace indt
