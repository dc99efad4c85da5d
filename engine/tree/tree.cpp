#include "tree/tree.h"

#include "base/error.h"
#include "data/limits.h"

#include <algorithm>

namespace indt {

void setNumber(Node& node, double number, const Schema& schema) {
    if (node.isLeaf())
        node.value = number;
    else
        node.test = Test::atCut(schema, node.test.feature(), number, node.test.missingLeft());
}

bool sameContent(const Node& a, const Node& b) {
    return a.test == b.test && a.value == b.value && a.shares == b.shares;
}

Tree::Tree(std::vector<Node> nodes) : nodes_(std::move(nodes)) {
    const auto byIndex = [](const Node& a, const Node& b) { return a.index < b.index; };
    if (!std::is_sorted(nodes_.begin(), nodes_.end(), byIndex))
        std::sort(nodes_.begin(), nodes_.end(), byIndex);
    bool whole = !nodes_.empty() && nodes_.front().index == 1;
    std::size_t child = 1;
    for (Node& node : nodes_) {
        node.left = node.isLeaf() ? Node::none : static_cast<int>(child);
        if (node.isLeaf())
            continue;
        whole = whole && depthOf(node.index) < limits::depth && child + 1 < nodes_.size() &&
                nodes_[child].index == 2 * node.index && nodes_[child + 1].index == 2 * node.index + 1;
        child += 2;
    }
    if (!whole || child != nodes_.size())
        throw Error("the nodes do not form a tree");
}

std::size_t Tree::bytes() const {
    std::size_t bytes = nodes_.size() * sizeof(Node);
    for (const Node& node : nodes_)
        bytes += node.shares.size() * sizeof(Share);
    return bytes;
}

const Node* Tree::find(NodeIndex index) const {
    const auto found = std::lower_bound(nodes_.begin(), nodes_.end(), index,
                                        [](const Node& node, NodeIndex wanted) { return node.index < wanted; });
    return found != nodes_.end() && found->index == index ? &*found : nullptr;
}

std::vector<Node> reachedFromRoot(std::span<const Node> nodes) {
    std::vector<Node> kept{nodes.front()};
    for (std::size_t position = 0; position < kept.size(); ++position)
        if (const int left = kept[position].left; left != Node::none)
            kept.insert(kept.end(), {nodes[left], nodes[left + 1]});
    return kept;
}

bool sameTree(const Tree& a, const Tree& b) {
    return std::equal(a.nodes().begin(), a.nodes().end(), b.nodes().begin(), b.nodes().end(), sameContent);
}

std::vector<std::pair<NodeIndex, int>> outlineOf(const Tree& tree) {
    std::vector<std::pair<NodeIndex, int>> outline;
    for (const Node& node : tree.nodes())
        outline.emplace_back(node.index, node.test.feature());
    return outline;
}

int depthOf(const Forest& forest) {
    int depth = 0;
    for (const Tree& tree : forest)
        depth = std::max(depth, tree.depth());
    return depth;
}

std::size_t nodeCount(std::span<const Tree> forest) {
    std::size_t count = 0;
    for (const Tree& tree : forest)
        count += tree.size();
    return count;
}

bool anyTreeTests(const Forest& forest, int feature) {
    const auto testsIt = [&](const Node& node) { return node.test.feature() == feature; };
    return std::ranges::any_of(forest, [&](const Tree& tree) { return std::ranges::any_of(tree.nodes(), testsIt); });
}

void renumberWithout(Forest& forest, int gone) {
    for (Tree& tree : forest) {
        std::vector<Node> nodes = tree.nodes();
        for (Node& node : nodes)
            if (node.test.feature() > gone)
                node.test = node.test.on(node.test.feature() - 1);
        tree = Tree(std::move(nodes));
    }
}

} // namespace indt
