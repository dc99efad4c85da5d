#include "induction/finishing.h"

#include "induction/sharpening.h"

#include <algorithm>

namespace indt {
namespace {

BinTest centred(BinTest test, const SearchSet& set, std::span<const Preference> caring, bool leftIsLarger) {
    const SearchSet::Column& column = set.columns[test.feature];
    if (test.cut == column.finiteCuts)
        return test;
    const TrainingSet& rows = set.binned;
    const Feature& feature = rows.schema.features[test.feature];
    double low = -infinity;
    double high = infinity;
    bool anyMissing = false;
    for (const Preference& preference : caring) {
        const double value = rows.cellOf(preference.row, test.feature);
        if (std::isnan(value))
            anyMissing = true;
        else if (value <= feature.cuts[test.cut])
            low = std::max(low, value);
        else
            high = std::min(high, value);
    }
    if (!anyMissing)
        test.missingLeft = column.hasMissing && leftIsLarger;
    if (!column.ordered || std::isinf(low) || std::isinf(high))
        return test;
    const auto first = std::lower_bound(feature.cuts.begin(), feature.cuts.end(), low);
    const auto end = std::lower_bound(first, feature.cuts.end(), high);
    test.cut = static_cast<Bin>(first - feature.cuts.begin() + nearestIndex({first, end}, std::midpoint(low, high)));
    return test;
}

void centreBelow(Sketch& sketch, int at, std::span<Row> rows, Polisher& polisher) {
    Sketch::Part& part = sketch.parts[at];
    if (part.isLeaf())
        return;
    auto sides = polisher.partition(part.test, rows);
    part.test = centred(part.test, polisher.set(), polisher.preferencesAt(sketch, at, sides).rows,
                        sides[0].size() > sides[1].size());
    sides = polisher.partition(part.test, rows);
    for (const std::size_t side : {0, 1})
        centreBelow(sketch, part.children[side], sides[side], polisher);
}

} // namespace

void centreTests(Sketch& sketch, Polisher& polisher) {
    centreBelow(sketch, 0, polisher.allRows(), polisher);
}

Tree finishedTree(const Tree& tree, const TrainingSet& set) {
    std::vector<Node> nodes = tree.nodes();
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        if (node->isLeaf())
            continue;
        const Node& left = nodes[node->left];
        const Node& right = nodes[node->left + 1];
        if (left.isLeaf() && right.isLeaf() && left.value == right.value)
            *node = {.index = node->index, .value = left.value};
    }
    return answeredByRows(Tree(reachedFromRoot(nodes)), set);
}

} // namespace indt
