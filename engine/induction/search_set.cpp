#include "induction/search_set.h"

#include "base/thread_pool.h"
#include "data/grids.h"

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

} // namespace

SearchSet::SearchSet(const TrainingSet& binned, int threads, const JobControl& control)
    : binned(binned),
      loss(binned.schema.task == Task::Regression ? Loss::Kind::SquaredError : Loss::Kind::Errors, binned.schema),
      columns(binned.schema.features.size()), blocks(binned.rows.size() * columns.size()) {
    std::vector<std::vector<std::uint8_t>> blockOfBin(columns.size());
    ThreadPool(threads, columns.size()).forEach(columns.size(), [&](std::size_t at, std::size_t) {
        control.throwIfStopped();
        const Feature& feature = binned.schema.features[at];
        if (feature.cuts.empty())
            return;
        columns[at] = {feature.kind == ColumnKind::Numeric, feature.hasMissing, static_cast<Bin>(feature.finiteCuts()),
                       blockStarts(binned.bins[at], TrainingSet::missingBin(feature))};
        for (std::size_t block = 0; block < columns[at].blocks(); ++block)
            blockOfBin[at].resize(columns[at].starts[block + 1], static_cast<std::uint8_t>(block));
        blockOfBin[at].push_back(missingBlock);
    });
    for (std::size_t at = 0; at < columns.size(); ++at)
        if (!binned.schema.features[at].cuts.empty())
            usable.push_back(static_cast<int>(at));
    for (Row row = 0; row < binned.rows.size(); ++row) {
        for (const int feature : usable)
            blocks[row * columns.size() + feature] = blockOfBin[feature][binned.bins[feature][row]];
        targets.push_back(loss.targetOf(binned.target[row], binned.weightOf(row)));
    }
    tolerance = 1e-9 * static_cast<double>(rows());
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
}

Tree SearchSet::treeOf(const Sketch& sketch) const {
    const Schema& schema = binned.schema;
    std::vector<int> parts{0};
    std::vector<Node> nodes(1);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const Sketch::Part& part = sketch.parts[parts[at]];
        const NodeIndex index = nodes[at].index;
        if (part.isLeaf()) {
            nodes[at].value = schema.task == Task::Regression
                                  ? leafValueFor(schema.targetSpread.restore(part.leaf.answer), schema)
                                  : part.leaf.answer;
            continue;
        }
        const BinTest& test = part.test;
        nodes[at].test =
            Test::atCut(schema, test.feature, schema.features[test.feature].cuts[test.cut], test.missingLeft);
        nodes.insert(nodes.end(), {Node{.index = 2 * index}, Node{.index = 2 * index + 1}});
        parts.insert(parts.end(), part.children.begin(), part.children.end());
    }
    return Tree(std::move(nodes));
}

} // namespace indt
