#include "growth/refitting.h"

#include "growth/grower.h"

#include <algorithm>

namespace indt {
namespace {

/// There must be some rows.
void answerFromRows(Node& leaf, const RowCounts& rows, const Schema& schema) {
    std::vector<double> summary = schema.task == Task::Regression ? std::vector{rows.meanTarget()} : rows.byClass;
    for (std::size_t label = 0; label < rows.byClass.size(); ++label)
        summary[label] /= rows.weight;
    setAnswer(leaf, schema, summary);
}

} // namespace

Refitter::Refitter(const Tree& tree, const LabelledRows& data, std::size_t minLeaf)
    : tree_(tree), schema_(data.schema), minLeaf_(minLeaf), counts_(countRows(tree, data)) {}

const Node& Refitter::effective(const Node& node) const {
    const Node* at = &node;
    while (!at->isLeaf() && std::min(counts_[at->left].rows, counts_[at->left + 1].rows) < minLeaf_)
        at = &tree_.nodes()[at->left + (counts_[at->left].rows < counts_[at->left + 1].rows ? 1 : 0)];
    return *at;
}

double Refitter::errorOf(const Node& node) const {
    const RowCounts& counts = counts_[tree_.positionOf(node)];
    if (counts.byClass.empty()) // regression, or no rows
        return counts.squares;
    return counts.weight - std::ranges::max(counts.byClass);
}

Tree Refitter::cut(bool relabel) const {
    std::vector<std::pair<int, NodeIndex>> pending{{0, 1}};
    std::vector<Node> nodes;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto [position, index] = pending[next];
        const Node& node = effective(tree_.nodes()[position]);
        nodes.push_back(node);
        if (node.isLeaf() && relabel) {
            nodes.back() = {};
            answerFromRows(nodes.back(), counts_[tree_.positionOf(node)], schema_);
        }
        nodes.back().index = index;
        nodes.back().cover = counts_[position].weight;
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
