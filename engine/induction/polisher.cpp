#include "induction/polisher.h"

#include "induction/trimming.h"

#include <algorithm>
#include <utility>

namespace indt {
namespace {

/// Regression goes on making tiny gains for long.
constexpr int mostSweeps = 12;
constexpr int mostRegrowths = 4;

/// The same for the same rows in any order.
std::uint64_t signatureOf(std::span<const Row> rows) {
    std::uint32_t sum = 0;
    for (const Row row : rows)
        sum += row ^ (row << 13U) ^ (row >> 5U);
    return std::uint64_t{sum} << 32U | rows.size();
}

} // namespace

Polisher::Polisher(const SearchSet& set, TreeSize size, std::stop_token stop)
    : set_(set), size_(size), stop_(std::move(stop)), features_(set.usable), blockSplitter_(set),
      preferenceSplitter_(set), rows_(set.rows()), spare_(set.rows() + 1), excess_(set.rows()),
      preferences_(set.rows() + 1) {}

void Polisher::avoid(std::optional<int> feature) {
    features_ = set_.usable;
    std::erase(features_, feature);
}

std::span<Row> Polisher::allRows() {
    std::iota(rows_.begin(), rows_.end(), 0);
    return rows_;
}

std::array<std::span<Row>, 2> Polisher::partition(const BinTest& test, std::span<Row> rows) {
    work_ += 2 * rows.size() + 100;
    return set_.partition(test, rows, spare_);
}

void Polisher::imposePins(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node) {
    if (set_.pins.leaves.contains(node))
        sketch.parts[at].test = {};
    if (!set_.pins.mustSplit(node))
        return;
    const bool wasLeaf = sketch.parts[at].isLeaf();
    BinTest test = sketch.parts[at].test;
    if (set_.pinnedTests.contains(node))
        test = set_.pinnedTests.at(node);
    else if (wasLeaf)
        test = blockSplitter_.bestTest(rows, features_, Aim::Purity).value_or(BinTest{set_.usable.front()});
    if (test.set && conditionOf(test, set_.binned.schema).categories.empty()) // no test says so without a swap
        test = {test.feature};
    if (wasLeaf)
        sketch.split(at, test);
    sketch.parts[at].test = test;
    const auto sides = partition(test, rows);
    for (const std::size_t side : {0, 1})
        imposePins(sketch, sketch.parts[at].children[side], sides[side], 2 * node + side);
}

/// It outweighs any tree's loss, so the splits above a pin first see to its rows. Where those are pinned too, nothing
/// could help, and only a sample or a fold can be short of rows.
double Polisher::chargeForStarving(NodeIndex node, std::size_t rows) const {
    if (rows >= set_.minLeaf || set_.pins.fixesRowsOf(node))
        return 0;
    return (set_.whole.loss + 1) * (2 - static_cast<double>(rows) / static_cast<double>(set_.minLeaf));
}

Tally Polisher::measure(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node) {
    Sketch::Part& part = sketch.parts[at];
    if (depthOf(node) >= size_.depth)
        part.test = {};
    if (part.isLeaf()) {
        Tally tally = set_.tallyOf(rows);
        set_.answer(part, tally, rows.size());
        return tally;
    }
    const auto sides = partition(part.test, rows);
    const std::array real{set_.realAmong(sides[0]), set_.realAmong(sides[1])};
    if (std::ranges::min(real) < set_.minLeaf && !set_.pins.mustSplit(node)) {
        part = sketch.parts[part.children[real[0] < real[1] ? 1 : 0]];
        return measure(sketch, at, rows, node);
    }
    Tally tally = measure(sketch, part.children[0], sides[0], 2 * node);
    tally.add(measure(sketch, part.children[1], sides[1], 2 * node + 1));
    part.charge = chargeForStarving(node, std::ranges::min(real));
    if (!set_.pins.has(node)) // a pinned test was not picked for fitting these rows
        part.charge += part.test.set ? setCharge(set_, part.test.feature, preferencesAt(sketch, at, sides).rows)
                                     : set_.columns[part.test.feature].chargeAt(part.test.cut);
    set_.answer(part, tally, rows.size());
    return tally;
}

Sketch Polisher::trim(Sketch sketch) {
    if (!set_.pins.empty())
        imposePins(sketch, 0, allRows(), 1);
    measure(sketch, 0, allRows(), 1);
    work_ += sketch.parts.size() * std::min(sketch.parts.size(), size_.leaves) / 4;
    Sketch pruned = prunedTo(sketch, size_.leaves, set_.tolerance, set_.pins);
    const bool hasSets =
        std::ranges::any_of(pruned.parts, [](const Sketch::Part& part) { return part.test.set != nullptr; });
    // A set's charge turns on what lies below it.
    return hasSets && pruned.leavesBelow(0) < sketch.leavesBelow(0) ? trim(std::move(pruned)) : pruned;
}

void Polisher::grow(Sketch& sketch, int leaf, NodeIndex node, std::span<Row> rows, int levels, Random* random) {
    if (levels <= 0 || set_.pins.leaves.contains(node) || stop_.stop_requested())
        return;
    std::vector<int> features = features_;
    if (random != nullptr) {
        random->shuffle(features);
        features.resize(static_cast<std::size_t>(std::ceil(std::sqrt(features.size()))));
    }
    const auto test = set_.pinnedTests.contains(node)
                          ? set_.pinnedTests.at(node)
                          : blockSplitter_.bestTest(rows, features, levels > 1 ? Aim::Purity : Aim::Loss);
    if (!test)
        return;
    sketch.split(leaf, *test);
    if (levels == 1)
        return;
    const auto sides = partition(*test, rows);
    for (const std::size_t side : {0, 1})
        grow(sketch, sketch.parts[leaf].children[side], 2 * node + side, sides[side], levels - 1, random);
}

void Polisher::growLeaves(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node) {
    const Sketch::Part part = sketch.parts[at];
    if (part.isLeaf()) {
        grow(sketch, at, node, rows, std::min(2, size_.depth - depthOf(node)));
        return;
    }
    const auto sides = partition(part.test, rows);
    for (const std::size_t side : {0, 1})
        growLeaves(sketch, part.children[side], sides[side], 2 * node + side);
}

template <class PricesOf>
void Polisher::addLosses(std::span<const Row> rows, double sign, const PricesOf& pricesOf) {
    const RowTarget* targets = set_.targets.data();
    double* excess = excess_.data();
    for (const Row row : rows)
        excess[row] += sign * targets[row].lossAt(pricesOf(row));
}

void Polisher::addLosses(const Sketch& sketch, int at, std::span<Row> rows, double sign) {
    const Sketch::Part& part = sketch.parts[at];
    if (part.isLeaf()) {
        addLosses(rows, sign, [prices = part.leaf.prices.data()](Row) { return prices; });
    } else if (sketch.isTwig(at)) { // the last level needs no partition
        const std::array prices{sketch.parts[part.children[1]].leaf.prices.data(),
                                sketch.parts[part.children[0]].leaf.prices.data()};
        set_.withRouting(part.test, [&](const auto& goesLeft) {
            addLosses(rows, sign, [prices, goesLeft](Row row) { return prices[goesLeft(row)]; });
        });
        work_ += 2 * rows.size() + 100;
    } else if (!rows.empty()) {
        const auto sides = partition(part.test, rows);
        for (const std::size_t side : {0, 1})
            addLosses(sketch, part.children[side], sides[side], sign);
    }
}

Polisher::Preferences Polisher::preferencesAt(const Sketch& sketch, int split,
                                              const std::array<std::span<Row>, 2>& sides) {
    std::size_t count = 0;
    std::array<double, 2> sums{};
    for (const std::size_t side : {0, 1}) {
        addLosses(sketch, sketch.parts[split].children[0], sides[side], 1);
        addLosses(sketch, sketch.parts[split].children[1], sides[side], -1);
        double cost = 0;
        for (const Row row : sides[side]) {
            const double excess = std::exchange(excess_[row], 0);
            preferences_[count] = {row, excess};
            count += excess != 0 ? 1 : 0;
            cost += excess;
        }
        sums[side] = cost;
        work_ += 4 * sides[side].size();
    }
    return {std::span(preferences_).first(count), sums[0]};
}

bool Polisher::starvesLeaf(const Sketch& sketch, int at, std::span<Row> rows) {
    const Sketch::Part& part = sketch.parts[at];
    if (rows.empty() || set_.realAmong(rows) < set_.minLeaf)
        return !rows.empty();
    if (part.isLeaf())
        return false;
    const auto sides = partition(part.test, rows);
    return starvesLeaf(sketch, part.children[0], sides[0]) || starvesLeaf(sketch, part.children[1], sides[1]);
}

bool Polisher::followPreferences(Sketch& sketch, int at, std::span<Row> rows, std::size_t onLeft, NodeIndex node) {
    const Preferences preferences = preferencesAt(sketch, at, {rows.first(onLeft), rows.subspan(onLeft)});
    Sketch::Part& part = sketch.parts[at];
    const double charge = part.test.set ? setCharge(set_, part.test.feature, preferences.rows)
                                        : set_.columns[part.test.feature].chargeAt(part.test.cut);
    using enum PreferenceSplitter::Subtrees;
    const bool isAbovePins = set_.pins.mustSplit(node);
    const auto choice = preferenceSplitter_.bestTest(preferences.rows, features_, preferences.cost + charge,
                                                     isAbovePins ? Stay : MaySwap);
    if (!choice)
        return false;
    const Sketch::Part before = part;
    part.test = choice->test;
    if (choice->swapped)
        std::swap(part.children[0], part.children[1]);
    const bool mayStarve = set_.minLeaf > 1 || set_.realRows < set_.rows();
    if (!isAbovePins && !(mayStarve && starvesLeaf(sketch, at, rows)))
        return true;

    // The new test may cost a leaf, or a pin its rows, and stays only if it is worth that.
    Sketch changed = sketch;
    part = before;
    measure(changed, at, rows, node);
    Sketch kept = sketch;
    measure(kept, at, rows, node);
    if (changed.lossBelow(at) >= kept.lossBelow(at) - set_.tolerance)
        return false;
    std::ranges::copy(changed.parts, sketch.parts.begin()); // in place, since callers refer to the parts
    return true;
}

bool Polisher::chooseWithLeaves(Sketch& sketch, int at, std::span<Row> rows) {
    Sketch::Part& part = sketch.parts[at];
    Sketch::Part& left = sketch.parts[part.children[0]];
    Sketch::Part& right = sketch.parts[part.children[1]];
    if (set_.loss.kind() == Loss::Kind::Errors && set_.loss.width() == 2 &&
        left.leaf.answer != right.leaf.answer) // there is no other pair of answers
        return false;
    const auto test = blockSplitter_.bestTest(rows, features_, Aim::Loss);
    if (!test)
        return false;
    const auto found = twigOf(set_, *test, rows);
    const auto present = part.test.set ? twigOf(set_, part.test, rows) : std::nullopt;
    const double toBeat =
        present ? present->loss()
                : set_.columns[part.test.feature].chargeAt(part.test.cut) + left.leaf.loss + right.leaf.loss;
    work_ += (present ? 14 : 4) * rows.size();
    if (!found || found->loss() >= toBeat - set_.tolerance)
        return false;
    part.test = *test;
    left = {.leaf = found->leaves[0]};
    right = {.leaf = found->leaves[1]};
    return true;
}

bool Polisher::sweep(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node) {
    Sketch::Part& part = sketch.parts[at];
    if (part.isLeaf()) {
        set_.answer(part, set_.tallyOf(rows), rows.size());
        return false;
    }
    const std::uint64_t state = sketch.hashOf(at) + signatureOf(rows);
    if (part.settledOn == state || rows.empty() || stop_.stop_requested())
        return false;
    auto sides = partition(part.test, rows);
    bool changed = sweep(sketch, part.children[0], sides[0], 2 * node);
    changed |= sweep(sketch, part.children[1], sides[1], 2 * node + 1);
    const bool isFree = !set_.pins.has(node);
    if (isFree && sketch.isTwig(at)) {
        changed |= chooseWithLeaves(sketch, at, rows);
        sides = partition(part.test, rows);
    }
    changed |= isFree && followPreferences(sketch, at, rows, sides[0].size(), node);
    part.settledOn = changed ? 0 : state;
    return changed;
}

Sketch Polisher::alternate(Sketch sketch) {
    const Sketch before = sketch;
    for (int sweeps = 0; sweeps < mostSweeps && sweep(sketch, 0, allRows(), 1);)
        ++sweeps;
    sketch = trim(std::move(sketch));
    return sketch.loss <= before.loss + set_.tolerance ? sketch : before; // a new test may raise a set's charge
}

Sketch Polisher::polish(Sketch sketch) {
    Sketch best = alternate(trim(std::move(sketch)));
    for (int regrowths = 0; regrowths < mostRegrowths; ++regrowths) {
        Sketch grown = best;
        growLeaves(grown, 0, allRows(), 1);
        if (grown.parts.size() == best.parts.size())
            break;
        grown = trim(std::move(grown));
        if (grown.loss >= best.loss - set_.tolerance)
            break;
        best = alternate(std::move(grown));
    }
    return best;
}

} // namespace indt
