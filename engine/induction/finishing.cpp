#include "induction/finishing.h"

#include "data/round_thresholds.h"

#include <algorithm>

namespace indt {
namespace {

BinTest centred(BinTest test, const SearchSet& set, std::span<const Preference> caring, bool leftIsLarger) {
    const SearchSet::Column& column = set.columns[test.feature];
    if (test.cut == column.finiteCuts)
        return test;
    const TrainingSet& rows = set.binned;
    const Feature& feature = rows.schema.features[test.feature];
    Gap gap;
    bool anyMissing = false;
    for (const Preference& preference : caring) {
        const double value = rows.cellOf(preference.row, test.feature);
        anyMissing |= std::isnan(value);
        gap.narrowBy(value, feature.cuts[test.cut]);
    }
    const auto [low, high] = gap;
    if (!anyMissing)
        test.missingLeft = column.hasMissing && leftIsLarger;
    if (!column.ordered || std::isinf(low) || std::isinf(high))
        return test;
    const auto first = std::lower_bound(feature.cuts.begin(), feature.cuts.end(), low);
    const auto end = std::lower_bound(first, feature.cuts.end(), high);
    test.cut = static_cast<Bin>(first - feature.cuts.begin() + nearestIndex({first, end}, std::midpoint(low, high)));
    return test;
}

/// How many of the rows have each bin of a column, on either side.
std::array<std::vector<std::size_t>, 2> countBins(const SearchSet& set, int feature,
                                                  const std::array<std::span<Row>, 2>& sides) {
    std::array<std::vector<std::size_t>, 2> counts;
    for (const std::size_t side : {0, 1}) {
        counts[side].resize(set.columns[feature].missingBin() + 1);
        for (const Row row : sides[side])
            ++counts[side][set.binned.bins[feature][row]];
    }
    return counts;
}

/// Any category that is not named goes right, so it joins the side that has more of them.
void nameFewerCategories(Sketch::Part& part, const SearchSet& set, const std::array<std::span<Row>, 2>& sides) {
    const SearchSet::Column& column = set.columns[part.test.feature];
    const auto counts = countBins(set, part.test.feature, sides);
    const auto sizeOf = [&](std::size_t side) {
        const auto absent = std::count(counts[side].begin(), counts[side].end() - 1, 0);
        return std::pair(column.missingBin() - absent, sides[side].size());
    };
    const bool rightHasUnnamed = counts[1][column.finiteCuts] > 0;
    const std::size_t named = sizeOf(1) < sizeOf(0) && !rightHasUnnamed ? 1 : 0;
    std::vector<std::uint8_t> members;
    for (const std::size_t count : counts[named])
        members.push_back(count > 0 ? 1 : 0);
    if (counts[0].back() + counts[1].back() == 0)
        members.back() = column.hasMissing && sides[named].size() > sides[1 - named].size() ? 1 : 0;
    part.test = BinTest::ofSet(part.test.feature, std::move(members));
    if (named == 1)
        std::swap(part.children[0], part.children[1]);
}

/// In sorted order that is "yes" or "true", and "is not yes" reads better than "is not no".
void nameSecondOfTwo(Sketch::Part& part, const SearchSet& set) {
    const SearchSet::Column& column = set.columns[part.test.feature];
    if (column.ordered || column.finiteCuts != 2 || part.test.cut != 0)
        return;
    part.test.cut = 1;
    part.test.missingLeft = column.hasMissing && !part.test.missingLeft;
    std::swap(part.children[0], part.children[1]);
}

using Settler = void (*)(Sketch& sketch, int at, std::span<Row> rows, Polisher& polisher);

/// From the root down. A pin and the splits above it are passed over, since settling may swap a split's branches.
void settleBelow(Sketch& sketch, int at, NodeIndex node, std::span<Row> rows, Polisher& polisher, Settler settle) {
    const Sketch::Part& part = sketch.parts[at];
    if (part.isLeaf())
        return;
    if (!polisher.set().pins.mustSplit(node))
        settle(sketch, at, rows, polisher);
    const auto sides = polisher.partition(part.test, rows);
    for (const std::size_t side : {0, 1})
        settleBelow(sketch, part.children[side], 2 * node + side, sides[side], polisher, settle);
}

void centreTest(Sketch& sketch, int at, std::span<Row> rows, Polisher& polisher) {
    Sketch::Part& part = sketch.parts[at];
    const auto sides = polisher.partition(part.test, rows);
    if (part.test.set)
        nameFewerCategories(part, polisher.set(), sides);
    else
        part.test = centred(part.test, polisher.set(), polisher.preferencesAt(sketch, at, sides).rows,
                            sides[0].size() > sides[1].size());
    nameSecondOfTwo(part, polisher.set());
}

void sayMissing(Sketch& sketch, int at, std::span<Row> rows, Polisher& polisher) {
    Sketch::Part& part = sketch.parts[at];
    const int feature = part.test.feature;
    const SearchSet::Column& column = polisher.set().columns[feature];
    const auto isMissing = [&](Row row) { return polisher.set().binned.bins[feature][row] == column.missingBin(); };
    auto sides = polisher.partition(part.test, rows);
    if (std::ranges::all_of(sides[0], isMissing)) {
        std::swap(part.children[0], part.children[1]);
        std::swap(sides[0], sides[1]);
    }
    if (std::ranges::all_of(sides[1], isMissing))
        part.test = {.feature = feature, .cut = column.finiteCuts};
}

} // namespace

void centreTests(Sketch& sketch, Polisher& polisher) {
    settleBelow(sketch, 0, 1, polisher.allRows(), polisher, centreTest);
}

void sayMissingPlainly(Sketch& sketch, Polisher& polisher) {
    settleBelow(sketch, 0, 1, polisher.allRows(), polisher, sayMissing);
}

} // namespace indt
