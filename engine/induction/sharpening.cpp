#include "induction/sharpening.h"

#include "data/grids.h"
#include "data/round_thresholds.h"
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

/// A tree's nodes, as they are being changed.
struct Routes {
    std::vector<Node> nodes;
    const Schema& schema;
    const TrainingSet& set;

    int childOf(const Node& split, Row row) const {
        const int feature = split.test.feature();
        return split.left + (split.test.passes(set.cellOf(row, feature), schema.features[feature]) ? 0 : 1);
    }

    int leafBelow(int top, Row row) const {
        while (!nodes[top].isLeaf())
            top = childOf(nodes[top], row);
        return top;
    }

    /// From the root down, gives each split on a number the threshold that `thresholdFor` chooses for its rows. Returns
    /// the fewest rows of a leaf.
    std::size_t moveThresholds(const std::function<double(const Node&, const Rows&)>& thresholdFor) {
        std::size_t fewest = set.rows.size();
        std::vector<Rows> rowsAt(nodes.size());
        rowsAt.front() = allRows(set.rows.size());
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            Node& node = nodes[at];
            const Rows rows = std::move(rowsAt[at]);
            fewest = std::min(fewest, rows.size());
            if (node.isLeaf())
                continue;
            if (node.test.kind() == Test::Kind::AtMost)
                setNumber(node, thresholdFor(node, rows), schema);
            for (const Row row : rows)
                rowsAt[childOf(node, row)].push_back(row);
        }
        return fewest;
    }
};

std::pair<double, double> rangeOfGrid(const Feature& feature) {
    return {feature.cuts.front(), feature.cuts[feature.finiteCuts() - 1]};
}

/// What the tree's leaves would be, were each the best for its rows.
std::vector<Leaf> bestLeaves(const Tree& tree, const Schema& schema, const SearchSet& set) {
    const Routes routes{tree.nodes(), schema, set.binned};
    std::vector<Tally> tallies(tree.size(), set.loss.emptyTally());
    for (Row row = 0; row < set.rows(); ++row)
        tallies[routes.leafBelow(0, row)].add(set.targets[row]);
    std::vector<Leaf> leaves(tree.size(), {.prices = std::vector<double>(set.loss.width())});
    for (std::size_t at = 0; at < leaves.size(); ++at)
        if (set.loss.weightOf(tallies[at].sums) > 0)
            set.loss.answer(tallies[at], leaves[at]);
    return leaves;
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
double bestThreshold(const Routes& routes, std::span<const Leaf> leaves, const Node& split, const Rows& rows,
                     const SearchSet& set) {
    const auto lossBelow = [&](int top, Row row) {
        return set.targets[row].lossAt(leaves[routes.leafBelow(top, row)].prices.data());
    };
    std::vector<Neighbour> near = rowsNear(split.test, rows, set.binned);
    double threshold = split.test.threshold();
    double least = 0;
    double scale = 0;
    for (Neighbour& neighbour : near) {
        neighbour.excess = lossBelow(split.left, neighbour.row) - lossBelow(split.left + 1, neighbour.row);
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
    const auto [lowest, highest] = rangeOfGrid(routes.schema.features[split.test.feature()]);
    return std::clamp(threshold, lowest, highest);
}

} // namespace

double trainingLoss(const Tree& tree, const Schema& schema, const SearchSet& set) {
    const Routes routes{tree.nodes(), schema, set.binned};
    const std::vector<Leaf> leaves = bestLeaves(tree, schema, set);
    double loss = 0;
    for (Row row = 0; row < set.rows(); ++row)
        loss += set.loss.ofRow(set.targets[row], leaves[routes.leafBelow(0, row)]);
    return loss;
}

Tree sharpened(const Tree& tree, const Schema& schema, const PreparedProblem& prepared) {
    const SearchSet& set = prepared.set;
    const auto mayMove = [&](const Node& node) {
        return node.test.kind() == Test::Kind::AtMost && schema.features[node.test.feature()].thresholdsBetweenCuts &&
               !set.pins.mustSplit(node.index);
    };
    if (std::ranges::none_of(tree.nodes(), mayMove))
        return tree;
    const std::vector<Leaf> leaves = bestLeaves(tree, schema, set);
    Routes routes{tree.nodes(), schema, set.binned};
    const std::size_t fewest = routes.moveThresholds([&](const Node& split, const Rows& rows) {
        return mayMove(split) ? bestThreshold(routes, leaves, split, rows, set) : split.test.threshold();
    });
    Tree moved(std::move(routes.nodes));
    if (fewest >= set.minLeaf)
        return moved;
    const Problem& problem = prepared.problem;
    const Tree trimmed =
        Refitter(moved, problem.objective.labelled(schema, problem.features, problem.rows), set.minLeaf).trimmed();
    return trainingLoss(trimmed, schema, set) <= trainingLoss(tree, schema, set) ? trimmed : tree;
}

double roundThresholdOr(double threshold, Gap gap, const Schema& schema, int feature) {
    const Feature& column = schema.features[feature];
    if (!mayBeRounded(column))
        return threshold;
    return roundThreshold(gap, rangeOfGrid(column), schema.pairAt(feature) != nullptr).value_or(threshold);
}

Tree withRoundThresholds(const Tree& tree, const Schema& schema, const SearchSet& set, const Pins& pins) {
    Routes routes{tree.nodes(), schema, set.binned};
    routes.moveThresholds([&](const Node& split, const Rows& rows) {
        const int feature = split.test.feature();
        const double threshold = split.test.threshold();
        if (pins.has(split.index))
            return threshold;
        Gap gap;
        for (const Row row : rows)
            gap.narrowBy(set.binned.cellOf(row, feature), threshold);
        return roundThresholdOr(threshold, gap, schema, feature);
    });
    return Tree(std::move(routes.nodes));
}

} // namespace indt
