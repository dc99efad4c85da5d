#include "growth/refitting.h"

#include "growth/grower.h"

#include <algorithm>

namespace indt {

Refitter::Refitter(const Tree& tree, const Schema& schema, const Matrix& features, std::span<const double> target,
                   const Rows& rows)
    : tree_(tree), schema_(schema),
      tallies_(tree.size(), {.sums = std::vector<double>(std::max<std::size_t>(schema.classes.size(), 1))}) {
    for (const Row row : rows) {
        Tally& tally = tallies_[tree.positionOf(tree.leafOf(schema, features, row))];
        ++tally.rows;
        if (schema.task == Task::Classification) {
            ++tally.sums[static_cast<std::size_t>(target[row])];
        } else {
            const double offset = target[row] - schema.targetSpread.mean;
            tally.sums[0] += offset;
            tally.squares += offset * offset;
        }
    }
    for (std::size_t position = tree.size(); position-- > 0;)
        if (const Node& node = tree.nodes()[position]; !node.isLeaf()) {
            const Tally& left = tallies_[node.left];
            const Tally& right = tallies_[node.left + 1];
            Tally& sum = tallies_[position];
            sum.rows = left.rows + right.rows;
            sum.squares = left.squares + right.squares;
            std::transform(left.sums.begin(), left.sums.end(), right.sums.begin(), sum.sums.begin(), std::plus());
        }
}

const Node& Refitter::effective(const Node& node) const {
    const Node* at = &node;
    while (!at->isLeaf() && (tallies_[at->left].rows == 0 || tallies_[at->left + 1].rows == 0))
        at = &tree_.nodes()[at->left + (tallies_[at->left].rows == 0 ? 1 : 0)];
    return *at;
}

double Refitter::errorOf(const Node& node) const {
    const Tally& tally = tallies_[tree_.positionOf(node)];
    if (schema_.task == Task::Classification)
        return tally.rows - *std::max_element(tally.sums.begin(), tally.sums.end());
    return tally.squares - tally.sums[0] * tally.sums[0] / std::max(tally.rows, 1.0);
}

Node Refitter::leafFor(const Node& node) const {
    const Tally& tally = tallies_[tree_.positionOf(node)];
    std::vector<double> summary = tally.sums;
    for (double& sum : summary)
        sum = sum / tally.rows + (schema_.task == Task::Regression ? schema_.targetSpread.mean : 0);
    Node leaf;
    setAnswer(leaf, schema_, summary);
    return leaf;
}

Tree Refitter::cut(bool relabel) const {
    std::vector<std::pair<int, NodeIndex>> pending{{0, 1}};
    std::vector<Node> nodes;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto [position, index] = pending[next];
        const Node& node = effective(tree_.nodes()[position]);
        nodes.push_back(node.isLeaf() && relabel ? leafFor(node) : node);
        nodes.back().index = index;
        if (!node.isLeaf())
            pending.insert(pending.end(), {{node.left, 2 * index}, {node.left + 1, 2 * index + 1}});
    }
    return Tree(std::move(nodes));
}

Tree Refitter::trimmed() const {
    return cut(false);
}

Refitter::Result Refitter::relabelled() const {
    Result result{cut(true)};
    for (const Node& node : tree_.nodes())
        result.error += node.isLeaf() ? errorOf(node) : 0;
    return result;
}

} // namespace indt
