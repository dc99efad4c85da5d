#include "induction/pins.h"

namespace indt {

bool Pins::mustSplit(NodeIndex node) const {
    return std::ranges::any_of(tests, [&](const auto& test) { return isUnder(test.first, node); }) ||
           std::ranges::any_of(leaves, [&](NodeIndex leaf) { return isUnder(leaf / 2, node); });
}

bool Pins::fixesRowsOf(NodeIndex node) const {
    while (tests.contains(node))
        node /= 2;
    return node == 0;
}

std::set<NodeIndex> Pins::neededSplits() const {
    std::set<NodeIndex> splits;
    for (const NodeIndex pinned : nodes())
        for (NodeIndex node = tests.contains(pinned) ? pinned : pinned / 2; node > 0; node /= 2)
            splits.insert(node);
    return splits;
}

std::set<NodeIndex> Pins::nodes() const {
    std::set<NodeIndex> all = leaves;
    for (const auto& [node, condition] : tests)
        all.insert(node);
    return all;
}

} // namespace indt
