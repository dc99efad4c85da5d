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

BinTest binTestOf(const Condition& condition, const Schema& searched) {
    const Feature& feature = searched.features[condition.feature];
    const std::span cuts(feature.cuts.data(), feature.finiteCuts());
    BinTest test{
        .feature = condition.feature, .cut = static_cast<Bin>(cuts.size()), .missingLeft = condition.missingLeft};
    if (condition.kind == Condition::Kind::IsPresent || cuts.empty())
        return test;
    if (condition.categories.size() <= 1) {
        const double cut = condition.categories.empty() ? condition.threshold : condition.categories.front();
        test.cut = static_cast<Bin>(std::lower_bound(cuts.begin(), cuts.end() - 1, cut) - cuts.begin());
        return test;
    }
    std::vector<std::uint8_t> members(TrainingSet::missingBin(feature) + 1);
    for (const std::uint32_t category : condition.categories)
        members[nearestIndex(cuts, category)] = 1;
    members.back() = condition.missingLeft ? 1 : 0;
    return BinTest::ofSet(condition.feature, std::move(members));
}

Condition conditionOf(const BinTest& test, const Schema& searched) {
    const Feature& feature = searched.features[test.feature];
    Condition condition{.feature = test.feature, .kind = Condition::Kind::InSet, .missingLeft = test.missingLeft};
    if (!test.set && test.cut == feature.finiteCuts()) {
        condition.kind = Condition::Kind::IsPresent;
    } else if (feature.kind == ColumnKind::Numeric) {
        condition.kind = Condition::Kind::AtMost;
        condition.threshold = feature.cuts[test.cut];
    } else {
        for (std::size_t bin = 0; bin < feature.finiteCuts(); ++bin)
            if (test.set ? test.set->members[bin] != 0 : bin == test.cut)
                condition.categories.push_back(static_cast<std::uint32_t>(feature.cuts[bin]));
    }
    return condition;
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
