#include "induction/search_set.h"

#include "base/thread_pool.h"

#include <algorithm>
#include <utility>

namespace indt {
namespace {

/// A bin with many rows gets a block of its own, and so does every bin if there are few.
std::vector<Bin> blockStarts(const std::vector<Bin>& bins, Bin missingBin) {
    std::vector<std::size_t> counts(missingBin + 1);
    for (const Bin bin : bins)
        ++counts[bin];
    std::vector<Bin> starts{0};
    std::size_t waiting = bins.size() - counts[missingBin];
    std::size_t filled = counts[0];
    for (Bin bin = 1; bin < missingBin; ++bin) {
        const std::size_t spare = SearchSet::missingBlock - starts.size();
        const bool isFull = filled > 0 && (2 * filled + counts[bin]) * (spare + 1) >= 2 * waiting;
        if (spare > 0 && (isFull || static_cast<std::size_t>(missingBin - bin) <= spare)) {
            starts.push_back(bin);
            waiting -= std::exchange(filled, 0);
        }
        filled += counts[bin];
    }
    starts.push_back(missingBin);
    return starts;
}

std::vector<int> featuresWithCuts(const Schema& schema) {
    std::vector<int> features;
    for (int feature = 0; feature < std::ssize(schema.features); ++feature)
        if (!schema.features[feature].cuts.empty())
            features.push_back(feature);
    return features;
}

} // namespace

SearchSet::SearchSet(const TrainingSet& binned, const Loss& loss, std::vector<RowTarget> targets, Rules rules,
                     int threads, const JobControl& control)
    : binned(binned), loss(loss), targets(std::move(targets)), realRows(rows() - rules.taughtRows),
      minLeaf(rules.minLeaf), pins(std::move(rules.pins)), columns(binned.schema.features.size()),
      usable(rules.features ? std::move(*rules.features) : featuresWithCuts(binned.schema)),
      blocks(rows() * usable.size()), tolerance(1e-9 * static_cast<double>(rows())) {
    const double weight = loss.weightOf(tallyOf(allRows(rows())).sums);
    for (RowTarget& target : this->targets)
        target.scaleBy(static_cast<double>(rows()) / weight);
    loss.answer(tallyOf(allRows(rows())), whole);
    for (const auto& [node, condition] : pins.tests)
        pinnedTests[node] = binTestOf(condition, binned.schema);
    // A test of two columns is harder to read than one of one, and has many more ways to fit noise.
    const double pairCharge = 0.002 * whole.loss;

    std::vector<std::vector<std::uint8_t>> blockOfBin(usable.size());
    ThreadPool(threads, usable.size()).forEach(usable.size(), [&](std::size_t place, std::size_t) {
        control.throwIfStopped();
        const Feature& feature = binned.schema.features[usable[place]];
        Column& column = columns[usable[place]];
        column = {.ordered = feature.kind == ColumnKind::Numeric,
                  .hasMissing = feature.hasMissing,
                  .finiteCuts = static_cast<Bin>(feature.finiteCuts()),
                  .starts = blockStarts(binned.bins[usable[place]], TrainingSet::missingBin(feature)),
                  .place = place,
                  .charge = binned.schema.pairAt(usable[place]) != nullptr ? pairCharge : 0};
        // The luckiest of many categories gains about the logarithm of their number, in rows. For values no one scale
        // would do, since a few extreme ones can make most of the loss.
        constexpr double fewCategories = 16;
        if (!column.ordered && loss.kind() == Loss::Kind::BrierAndErrors && column.finiteCuts > fewCategories)
            column.categoryCharge =
                std::log(column.finiteCuts / fewCategories) * whole.loss / static_cast<double>(realRows);
        for (std::size_t block = 0; block < column.blocks(); ++block)
            blockOfBin[place].resize(column.starts[block + 1], static_cast<std::uint8_t>(block));
        blockOfBin[place].push_back(missingBlock);
    });
    for (Row row = 0; row < rows(); ++row)
        for (std::size_t place = 0; place < usable.size(); ++place)
            blocks[row * usable.size() + place] = blockOfBin[place][binned.bins[usable[place]][row]];
}

std::array<std::span<Row>, 2> SearchSet::partition(const BinTest& test, std::span<Row> rows, Rows& spare) const {
    std::size_t border = 0;
    withRouting(test, [&](const auto& goesLeft) {
        std::size_t left = 0;
        for (std::size_t at = 0; at < rows.size();
             ++at) { // without a branch, which would be mispredicted half the time
            const Row row = rows[at];
            rows[left] = spare[at - left] = row;
            left += goesLeft(row);
        }
        border = left;
    });
    std::copy_n(spare.data(), rows.size() - border, rows.data() + border);
    return {rows.first(border), rows.subspan(border)};
}

Tally SearchSet::tallyOf(std::span<const Row> rows) const {
    Tally tally = loss.emptyTally();
    if (loss.width() > 2) {
        for (const Row row : rows)
            tally.add(targets[row]);
        return tally;
    }
    std::array<double, 3> sums{}; // which stay in registers
    for (const Row row : rows) {
        sums[0] += targets[row].amounts[0];
        sums[1] += targets[row].amounts[1];
        sums[2] += targets[row].square;
    }
    tally.sums = {sums[0], sums[1]};
    tally.squares = sums[2];
    return tally;
}

void SearchSet::answer(Sketch::Part& part, const Tally& tally, std::size_t rows) const {
    part.rows = rows;
    part.leaf.loss = 0;
    if (rows > 0)
        loss.answer(tally, part.leaf);
    else if (part.leaf.prices.empty()) // only a pin keeps a leaf that never had rows
        part.leaf = {.answer = whole.answer, .prices = whole.prices};
}

std::size_t SearchSet::realAmong(std::span<const Row> rows) const {
    if (realRows == this->rows())
        return rows.size();
    const auto firstTaught = static_cast<Row>(realRows);
    Row count = 0;
    for (const Row row : rows)
        count += row < firstTaught ? 1 : 0;
    return count;
}

} // namespace indt
