#include "induction/advisor.h"

#include "induction/block_splitter.h"
#include "induction/sharpening.h"

namespace indt {
namespace {

/// The rows of one bin of a column.
struct BinContent {
    Tally tally;
    std::size_t rows = 0;
    double least = infinity;
    double most = -infinity;
};

double leafLossOf(const Tally& tally, const Loss& loss) {
    Leaf leaf;
    if (loss.weightOf(tally.sums) > 0)
        loss.answer(tally, leaf);
    return leaf.loss;
}

double shareGained(double before, double after, const SearchSet& set) {
    return before - after > set.tolerance ? (before - after) / before : 0;
}

std::vector<BinContent> contentsOf(const SearchSet& set, int feature, const Rows& rows) {
    std::vector<BinContent> bins(set.columns[feature].missingBin() + 1, {set.loss.emptyTally()});
    for (const Row row : rows) {
        BinContent& bin = bins[set.binned.bins[feature][row]];
        bin.tally.add(set.targets[row]);
        ++bin.rows;
        bin.least = std::min(bin.least, set.binned.cellOf(row, feature));
        bin.most = std::max(bin.most, set.binned.cellOf(row, feature));
    }
    return bins;
}

/// The same split of these rows, as a test that names the side with fewer categories.
Condition withFewerNames(const Condition& condition, const SearchSet& set, const Rows& rows) {
    std::array<std::set<std::uint32_t>, 2> sides;
    for (const Row row : rows)
        if (const double cell = set.binned.cellOf(row, condition.feature); !std::isnan(cell))
            sides[condition.passes(cell) ? 0 : 1].insert(static_cast<std::uint32_t>(cell));
    if (sides[0].empty() || sides[1].empty())
        return {.feature = condition.feature, .kind = Condition::Kind::IsPresent};
    const bool swapped = sides[1].size() < sides[0].size();
    Condition named = condition;
    named.categories.assign(sides[swapped ? 1 : 0].begin(), sides[swapped ? 1 : 0].end());
    named.missingLeft = set.columns[condition.feature].hasMissing && condition.missingLeft != swapped;
    return named;
}

} // namespace

const SearchSet& Advisor::set() const {
    std::call_once(preparing_, [this] { prepared_.emplace(problem_, std::nullopt, 0, JobControl()); });
    return prepared_->set;
}

Rows Advisor::rowsAt(const Splits& splits, NodeIndex node) const {
    Rows rows = allRows(problem_.rows.size());
    for (NodeIndex child = node; child > 1; child /= 2) {
        const Condition& condition = splits.at(child / 2);
        const std::vector<double>& cells = *problem_.features.columns[condition.feature];
        std::erase_if(rows, [&](Row row) { return condition.passes(cells[problem_.rows[row]]) != (child % 2 == 0); });
    }
    return rows;
}

RatedTest Advisor::rated(const Condition& condition, const Rows& rows) const {
    const SearchSet& all = set();
    std::array<Rows, 2> sides;
    for (const Row row : rows)
        sides[condition.passes(all.binned.cellOf(row, condition.feature)) ? 0 : 1].push_back(row);
    double after = leafLossOf(all.tallyOf(sides[0]), all.loss) + leafLossOf(all.tallyOf(sides[1]), all.loss);
    if (std::ranges::binary_search(all.usable, condition.feature))
        after += twigOf(all, binTestOf(condition, *problem_.schema), rows).value_or(Twig()).charge;
    return {condition, shareGained(leafLossOf(all.tallyOf(rows), all.loss), after, all), sides[0].size()};
}

std::vector<CutGain> Advisor::gainsAlong(int feature, bool missingLeft, const Rows& rows) const {
    const SearchSet& all = set();
    if (!std::ranges::binary_search(all.usable, feature))
        return {};
    std::vector<BinContent> bins = contentsOf(all, feature, rows);
    const BinContent missing = bins.back();
    bins.pop_back();
    const BinContent none{all.loss.emptyTally()};
    std::vector<double> lossFrom(bins.size());
    Tally right = (missingLeft ? none : missing).tally;
    for (std::size_t bin = bins.size(); bin-- > 0;) {
        right.add(bins[bin].tally);
        lossFrom[bin] = bins[bin].rows > 0 ? leafLossOf(right, all.loss) : 0;
    }

    const double before = leafLossOf(all.tallyOf(rows), all.loss);
    std::vector<CutGain> gains;
    Tally left = (missingLeft ? missing : none).tally;
    CutGain next;
    std::size_t rowsBelow = 0;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        if (bins[bin].rows == 0)
            continue;
        const std::size_t yesRows = rowsBelow + (missingLeft ? missing.rows : 0);
        if (rowsBelow > 0 && std::min(yesRows, rows.size() - yesRows) >= all.minLeaf) {
            next.cut = problem_.schema->features[feature].cuts[bin - 1];
            next.gap.high = bins[bin].least;
            next.gain =
                shareGained(before, leafLossOf(left, all.loss) + lossFrom[bin] + all.columns[feature].charge, all);
            gains.push_back(next);
        }
        left.add(bins[bin].tally);
        rowsBelow += bins[bin].rows;
        next.gap.low = bins[bin].most;
    }
    return gains;
}

double Advisor::thresholdAt(const CutGain& cut, int feature) const {
    return roundThresholdOr(cut.cut, cut.gap, *problem_.schema, feature);
}

/// Where no split changes an answer, a count of errors prefers none. Purity then still tells them apart.
std::vector<Condition> Advisor::candidatesOf(int feature, const Rows& rows) const {
    const SearchSet::Column& column = set().columns[feature];
    std::vector<Condition> candidates;
    if (column.hasMissing)
        candidates.push_back({.feature = feature, .kind = Condition::Kind::IsPresent});
    if (!column.ordered) {
        for (const Aim aim : {Aim::Loss, Aim::Purity})
            if (const auto test = BlockSplitter(set()).bestTest(rows, {&feature, 1}, aim))
                candidates.push_back(withFewerNames(conditionOf(*test, *problem_.schema), set(), rows));
        return candidates;
    }
    for (const bool missingLeft : {false, true}) {
        const std::vector<CutGain> gains =
            missingLeft && !column.hasMissing ? std::vector<CutGain>() : gainsAlong(feature, missingLeft, rows);
        if (!gains.empty())
            candidates.push_back({.feature = feature,
                                  .threshold = thresholdAt(std::ranges::max(gains, {}, &CutGain::gain), feature),
                                  .missingLeft = missingLeft});
    }
    if (set().loss.kind() == Loss::Kind::Errors)
        if (const auto purest = BlockSplitter(set()).bestTest(rows, {&feature, 1}, Aim::Purity))
            candidates.insert(candidates.begin(), conditionOf(*purest, *problem_.schema));
    return candidates;
}

std::optional<RatedTest> Advisor::bestTestOf(int feature, const Rows& rows) const {
    std::optional<RatedTest> best;
    if (!std::ranges::binary_search(set().usable, feature))
        return best;
    for (const Condition& condition : candidatesOf(feature, rows)) {
        const RatedTest test = rated(condition, rows);
        const bool holds = std::min(test.yesRows, rows.size() - test.yesRows) >= set().minLeaf;
        if (holds && (!best || test.gain > best->gain))
            best = test;
    }
    return best;
}

std::vector<RatedTest> Advisor::bestTests(const Rows& rows, std::size_t most, const JobControl& control) const {
    // A rough look at every column decides which few are read cut by cut.
    std::vector<std::tuple<double, double, int>> promise;
    BlockSplitter splitter(set());
    for (const int feature : set().usable) {
        control.throwIfStopped();
        const auto gainIn = [&](Aim aim) { return splitter.bestTest(rows, {&feature, 1}, aim) ? splitter.gain() : 0; };
        const double gain = gainIn(Aim::Loss);
        promise.emplace_back(-gain, gain > 0 ? 0 : -gainIn(Aim::Purity), feature);
    }
    std::ranges::sort(promise);
    promise.resize(std::min(promise.size(), 2 * most));
    std::vector<RatedTest> tests;
    for (const auto& [gain, purity, feature] : promise) {
        control.throwIfStopped();
        if (const auto best = bestTestOf(feature, rows))
            tests.push_back(*best);
    }
    std::ranges::stable_sort(tests, std::greater(), &RatedTest::gain);
    tests.resize(std::min(tests.size(), most));
    return tests;
}

} // namespace indt
