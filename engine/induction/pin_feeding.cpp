#include "induction/pin_feeding.h"

namespace indt {
namespace {

/// How many real rows the splits that must stay lack in all.
std::size_t rowsLacking(const Sketch& sketch, int at, NodeIndex node, std::span<Row> rows, Polisher& polisher) {
    const SearchSet& set = polisher.set();
    if (!set.pins.mustSplit(node))
        return 0;
    const auto sides = polisher.partition(sketch.parts[at].test, rows);
    std::size_t lacking = 0;
    for (const std::size_t side : {0, 1})
        lacking += set.minLeaf - std::min(set.minLeaf, set.realAmong(sides[side])) +
                   rowsLacking(sketch, sketch.parts[at].children[side], 2 * node + side, sides[side], polisher);
    return lacking;
}

/// At the bins of an even sample of the rows. Many rows get fewer, since each test takes a pass over them all.
std::vector<BinTest> testsToTry(const SearchSet& set, std::span<const Row> rows) {
    constexpr std::size_t mostSteps = 100'000'000;
    const std::size_t perColumn = std::max<std::size_t>(mostSteps / (set.usable.size() * (rows.size() + 1)), 2);
    std::vector<BinTest> tests;
    for (const int feature : set.usable) {
        const SearchSet::Column& column = set.columns[feature];
        std::set<Bin> cuts;
        for (std::size_t at = 0; at < rows.size(); at += 1 + rows.size() / perColumn)
            cuts.insert(set.binned.bins[feature][rows[at]]);
        for (const Bin cut : cuts) {
            if (cut < column.finiteCuts)
                tests.push_back({.feature = feature, .cut = cut});
            if (cut < column.finiteCuts && column.hasMissing)
                tests.push_back({.feature = feature, .cut = cut, .missingLeft = true});
        }
        if (column.hasMissing)
            tests.push_back({.feature = feature, .cut = column.finiteCuts});
    }
    return tests;
}

void feedBelow(Sketch& sketch, int at, NodeIndex node, std::span<Row> rows, Polisher& polisher) {
    const Pins& pins = polisher.set().pins;
    if (rowsLacking(sketch, at, node, rows, polisher) == 0)
        return;
    const auto sides = polisher.partition(sketch.parts[at].test, rows);
    for (const std::size_t side : {0, 1})
        feedBelow(sketch, sketch.parts[at].children[side], 2 * node + side, sides[side], polisher);
    if (pins.has(node))
        return;
    BinTest best = sketch.parts[at].test;
    std::size_t least = rowsLacking(sketch, at, node, rows, polisher);
    if (least == 0)
        return;
    for (const BinTest& test : testsToTry(polisher.set(), rows)) {
        if (least == 0 || polisher.isStopped())
            break;
        sketch.parts[at].test = test;
        if (const std::size_t lacking = rowsLacking(sketch, at, node, rows, polisher); lacking < least)
            std::tie(best, least) = std::pair(test, lacking);
    }
    sketch.parts[at].test = best;
}

} // namespace

Sketch withPinsFed(Sketch sketch, Polisher& polisher) {
    constexpr int passes = 3; // a higher split's new test gives the lower ones other rows
    sketch = polisher.trim(std::move(sketch));
    for (int pass = 0; pass < passes; ++pass)
        feedBelow(sketch, 0, 1, polisher.allRows(), polisher);
    return sketch;
}

} // namespace indt
