#include "induction/sketch.h"

#include "base/random.h"
#include "data/limits.h"

#include <algorithm>

namespace indt {

void Sketch::split(int part, BinTest test) {
    const auto first = static_cast<int>(parts.size());
    parts[part].test = test;
    parts[part].children = {first, first + 1};
    parts.resize(parts.size() + 2);
}

int Sketch::graft(const Sketch& source, int part) {
    Part copy = source.parts[part];
    if (!copy.isLeaf())
        copy.children = {graft(source, copy.children[0]), graft(source, copy.children[1])};
    parts.push_back(copy);
    return static_cast<int>(parts.size()) - 1;
}

std::size_t Sketch::leavesBelow(int part) const {
    const Part& top = parts[part];
    return top.isLeaf() ? 1 : leavesBelow(top.children[0]) + leavesBelow(top.children[1]);
}

std::uint64_t Sketch::hashOf(int part) const {
    const Part& top = parts[part];
    if (top.isLeaf())
        return 1;
    const std::uint64_t test =
        (std::uint64_t{top.test.cut} * limits::columns + top.test.feature) * 2 + top.test.missingLeft;
    return Random::mixed(Random::mixed(Random::mixed(test + 2) + hashOf(top.children[0])) + hashOf(top.children[1]));
}

Sketch sketchOf(const Tree& tree, const Schema& schema) {
    Sketch sketch{std::vector<Sketch::Part>(tree.size())};
    for (const Node& node : tree.nodes()) {
        if (node.isLeaf())
            continue;
        const Test& test = node.test;
        const std::vector<double>& cuts = schema.features[test.feature()].cuts;
        const auto cut = static_cast<Bin>(std::lower_bound(cuts.begin(), cuts.end(), test.cut()) - cuts.begin());
        sketch.parts[tree.positionOf(node)] = {
            .test = {.feature = test.feature(), .cut = cut, .missingLeft = test.missingLeft()},
            .children = {node.left, node.left + 1}};
    }
    return sketch;
}

} // namespace indt
