#include "induction/sketch.h"

#include "base/random.h"

namespace indt {

BinSet::BinSet(std::vector<std::uint8_t> members) : members(std::move(members)) {
    for (std::size_t bin = 0; bin < this->members.size(); ++bin)
        hash += this->members[bin] * Random::mixed(bin + 1);
}

BinTest BinTest::ofSet(int feature, std::vector<std::uint8_t> members) {
    const bool missingLeft = members.back() != 0;
    return {.feature = feature, .missingLeft = missingLeft, .set = std::make_shared<const BinSet>(std::move(members))};
}

void Sketch::split(int part, BinTest test) {
    const auto first = static_cast<int>(parts.size());
    parts[part].test = std::move(test);
    parts[part].children = {first, first + 1};
    parts.resize(parts.size() + 2);
}

std::size_t Sketch::leavesBelow(int part) const {
    const Part& top = parts[part];
    return top.isLeaf() ? 1 : leavesBelow(top.children[0]) + leavesBelow(top.children[1]);
}

double Sketch::lossBelow(int part) const {
    const Part& top = parts[part];
    return top.isLeaf() ? top.leaf.loss : top.charge + lossBelow(top.children[0]) + lossBelow(top.children[1]);
}

std::uint64_t Sketch::hashOf(int part) const {
    const Part& top = parts[part];
    if (top.isLeaf())
        return 1;
    const std::uint64_t cut = top.test.set ? top.test.set->hash : top.test.cut;
    const std::uint64_t test =
        Random::mixed(cut + 1) + 2 * static_cast<std::uint64_t>(top.test.feature) + top.test.missingLeft;
    return Random::mixed(Random::mixed(Random::mixed(test) + hashOf(top.children[0])) + hashOf(top.children[1]));
}

} // namespace indt
