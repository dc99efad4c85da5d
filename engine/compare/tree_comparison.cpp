#include "compare/tree_comparison.h"

#include <algorithm>

namespace indt {
namespace {

/// Values that differ by less than this share of their standard deviation count as alike.
constexpr double idleShare = 1e-3;

using Trees = PerSide<const Tree*>;

const Node* nodeOf(const NodePair& pair, const Trees& trees, Side side) {
    return pair.position[side] == Node::none ? nullptr : &trees[side]->nodes()[pair.position[side]];
}

std::vector<NodePair> align(const Trees& trees) {
    std::vector<NodePair> pairs{{.position = {0, 0}}};
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        NodePair left{.index = 2 * pairs[at].index};
        NodePair right{.index = left.index + 1};
        for (const Side side : sides)
            if (const Node* node = nodeOf(pairs[at], trees, side); node != nullptr && !node->isLeaf()) {
                left.position[side] = node->left;
                right.position[side] = node->left + 1;
                pairs[at].left = static_cast<int>(pairs.size());
            }
        if (pairs[at].left != Node::none)
            pairs.insert(pairs.end(), {left, right});
    }
    return pairs;
}

/// Follows one row while both trees agree, and then each tree to its own leaf, where the row is counted.
void route(std::vector<NodePair>& pairs, const Trees& trees, const LabelledRows& data, Row row) {
    const auto child = [&](const NodePair* pair, Side side) -> NodePair* {
        const Node& node = *nodeOf(*pair, trees, side);
        if (node.isLeaf())
            return nullptr;
        return &pairs[pair->left + trees[side]->next(node, data.schema, data.features, row).index % 2];
    };
    NodePair* shared = pairs.data();
    for (;;) {
        ++shared->arriving;
        NodePair* next = child(shared, Original);
        if (next == nullptr || next != child(shared, Reconstructed))
            break;
        shared = next;
    }
    const Node& a = *nodeOf(*shared, trees, Original);
    const Node& b = *nodeOf(*shared, trees, Reconstructed);
    shared->rerouted += a.isLeaf() && b.isLeaf() && leavesAlike(data.schema, a.value, b.value) ? 0 : 1;
    for (const Side side : sides) {
        NodePair* leaf = shared;
        while (NodePair* next = child(leaf, side))
            leaf = next;
        leaf->counts[side].add(data, row);
    }
}

NodeStatus statusOf(const Node* a, const Node* b, std::size_t rerouted, const Schema& schema) {
    if (a == nullptr || b == nullptr)
        return a == nullptr ? NodeStatus::Extra : NodeStatus::Missing;
    if (sameContent(*a, *b))
        return NodeStatus::Exact;
    if (a->test.feature() != b->test.feature() || a->test.missingLeft() != b->test.missingLeft())
        return NodeStatus::WrongFeature;
    if (a->isLeaf())
        return leavesAlike(schema, a->value, b->value) ? NodeStatus::Moved : NodeStatus::WrongClass;
    return rerouted > 0 ? NodeStatus::Rerouting : NodeStatus::Moved;
}

bool haveThresholdsOnOneFeature(const Node& a, const Node& b) {
    return a.test.kind() == Test::Kind::AtMost && b.test.kind() == Test::Kind::AtMost &&
           a.test.feature() == b.test.feature();
}

double driftOf(const Node* a, const Node* b, const Schema& schema) {
    if (a == nullptr || b == nullptr || a->test.feature() != b->test.feature() || a->number() == b->number())
        return 0;
    if (a->isLeaf())
        return schema.hasValueLeaves() ? std::abs(a->value - b->value) / schema.leafSpread().deviation : infinity;
    if (!haveThresholdsOnOneFeature(*a, *b))
        return infinity;
    return std::abs(a->test.threshold() - b->test.threshold()) / schema.features[a->test.feature()].spread.deviation;
}

template <class Visitor>
void forEachSharedIndex(const Tree& first, const Tree& second, const Visitor& visit) {
    auto other = second.nodes().begin();
    const auto end = second.nodes().end();
    for (const Node& node : first.nodes()) { // both are in order of index
        while (other != end && other->index < node.index)
            ++other;
        if (other != end && other->index == node.index)
            visit(node, *other);
    }
}

} // namespace

std::string_view describe(NodeStatus status, LeafKind leaves, bool leaf) {
    switch (status) {
    case NodeStatus::Exact: return "exact";
    case NodeStatus::Moved: return leaf ? "value moved, no row changed" : "threshold moved, no row rerouted";
    case NodeStatus::Rerouting: return "threshold moved, rows rerouted";
    case NodeStatus::WrongClass: return leaves == LeafKind::Value ? "wrong value" : "wrong class";
    case NodeStatus::Extra: return "extra";
    case NodeStatus::Missing: return "missing";
    case NodeStatus::WrongFeature: return "wrong feature";
    }
    return {};
}

const NodePair* TreeComparison::find(NodeIndex index) const {
    const auto found =
        std::partition_point(nodes.begin(), nodes.end(), [&](const NodePair& n) { return n.index < index; });
    return found != nodes.end() && found->index == index ? &*found : nullptr;
}

TreeComparison compareTrees(const Tree& original, const Tree& reconstructed, const LabelledRows& data,
                            const JobControl& control) {
    const Trees trees{&original, &reconstructed};
    TreeComparison comparison{align(trees)};
    std::vector<NodePair>& pairs = comparison.nodes;
    for (NodePair& pair : pairs)
        for (RowCounts& counts : pair.counts)
            counts.byClass.resize(data.schema.classes.size());
    for (const Row row : data.rows) {
        control.throwIfStopped();
        route(pairs, trees, data, row);
    }
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
        for (const Side side : sides)
            for (int child = 0; child < 2 && pair->left != Node::none; ++child)
                pair->counts[side].add(pairs[pair->left + child].counts[side]);
        const Node* a = nodeOf(*pair, trees, Original);
        const Node* b = nodeOf(*pair, trees, Reconstructed);
        pair->status = statusOf(a, b, pair->rerouted, data.schema);
        pair->drift = driftOf(a, b, data.schema);
        comparison.exactNodes += pair->status == NodeStatus::Exact ? 1 : 0;
        comparison.reroutedRows += pair->rerouted;
    }
    return comparison;
}

std::size_t countExactNodes(const Tree& original, const Tree& reconstructed) {
    std::size_t exact = 0;
    forEachSharedIndex(original, reconstructed,
                       [&](const Node& a, const Node& b) { exact += sameContent(a, b) ? 1 : 0; });
    return exact;
}

std::size_t countReroutedRows(const Tree& original, const Tree& reconstructed, const LabelledRows& data,
                              const JobControl& control) {
    if (sameTree(original, reconstructed))
        return 0;
    std::size_t rerouted = 0;
    for (const Row row : data.rows) {
        control.throwIfStopped();
        const Node* a = original.nodes().data();
        const Node* b = reconstructed.nodes().data();
        while (a->index == b->index && !a->isLeaf() && !b->isLeaf()) {
            a = &original.next(*a, data.schema, data.features, row);
            b = &reconstructed.next(*b, data.schema, data.features, row);
        }
        const bool together = a->index == b->index && a->isLeaf() && b->isLeaf();
        rerouted += together && leavesAlike(data.schema, a->value, b->value) ? 0 : 1;
    }
    return rerouted;
}

double thresholdError(const Forest& original, const Forest& reconstructed, const Schema& schema) {
    double squares = 0;
    double count = 0;
    for (std::size_t tree = 0; tree < original.size(); ++tree)
        forEachSharedIndex(original[tree], reconstructed[tree], [&](const Node& a, const Node& b) {
            if (!haveThresholdsOnOneFeature(a, b))
                return;
            squares += std::pow(driftOf(&a, &b, schema), 2);
            ++count;
        });
    return count > 0 ? std::sqrt(squares / count) : missingValue;
}

bool predictAlike(const Schema& schema, double a, double b) {
    return schema.task == Task::Regression ? std::abs(a - b) <= idleShare * schema.targetSpread.deviation : a == b;
}

bool leavesAlike(const Schema& schema, double a, double b) {
    return schema.hasValueLeaves() ? std::abs(a - b) <= idleShare * schema.leafSpread().deviation : a == b;
}

} // namespace indt
