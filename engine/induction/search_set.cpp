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

SearchSet::SearchSet(const TrainingSet& set, int threads, const JobControl& control)
    : set(set), columns(set.schema.features.size()), blocks(set.rows.size() * columns.size()),
      classes(set.schema.classes.size()) {
    std::vector<std::vector<std::uint8_t>> blockOfBin(columns.size());
    ThreadPool(threads, columns.size()).forEach(columns.size(), [&](std::size_t at, std::size_t) {
        control.throwIfStopped();
        const Feature& feature = set.schema.features[at];
        columns[at] = {feature.kind == ColumnKind::Numeric, feature.hasMissing, static_cast<Bin>(feature.finiteCuts()),
                       blockStarts(set.bins[at], TrainingSet::missingBin(feature))};
        for (std::size_t block = 0; block < columns[at].blocks(); ++block)
            blockOfBin[at].resize(columns[at].starts[block + 1], static_cast<std::uint8_t>(block));
        blockOfBin[at].push_back(missingBlock);
    });
    for (std::size_t at = 0; at < columns.size(); ++at)
        if (!set.schema.features[at].cuts.empty())
            usable.push_back(static_cast<int>(at));
    for (Row row = 0; row < set.rows.size(); ++row) {
        for (const int feature : usable)
            blocks[row * columns.size() + feature] = blockOfBin[feature][set.bins[feature][row]];
        labels.push_back(classes > 0 ? static_cast<std::uint16_t>(set.target[row]) : 0);
        amounts.push_back(classes > 0 ? set.weightOf(row) : set.schema.targetSpread.standardise(set.target[row]));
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

double SearchSet::valueOf(const Sketch::Part& part) const {
    return classes > 0 ? part.answer : leafValueFor(set.schema.targetSpread.restore(part.answer), set.schema);
}

Tree SearchSet::treeOf(const Sketch& sketch) const {
    const Schema& schema = set.schema;
    std::vector<int> parts{0};
    std::vector<Node> nodes(1);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const Sketch::Part& part = sketch.parts[parts[at]];
        const NodeIndex index = nodes[at].index;
        if (part.isLeaf()) {
            nodes[at].value = valueOf(part);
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

Tally::Tally(const SearchSet& set, std::span<const Row> rows) : Tally(set) {
    rows_ = rows.size();
    if (!regression_) {
        for (const Row row : rows)
            sums_[set.labels[row]] += set.amounts[row];
        return;
    }
    double sum = 0;
    double squares = 0;
    for (const Row row : rows) {
        sum += set.amounts[row];
        squares += set.amounts[row] * set.amounts[row];
    }
    sums_[0] = sum;
    squares_ = squares;
}

void Tally::add(const Tally& other) {
    std::transform(sums_.begin(), sums_.end(), other.sums_.begin(), sums_.begin(), std::plus());
    squares_ += other.squares_;
    rows_ += other.rows_;
}

void Tally::answer(Sketch::Part& part) const {
    part.rows = rows_;
    part.loss = 0;
    if (rows_ == 0) // it keeps its answer, which may yet attract rows
        return;
    if (regression_) {
        part.answer = sums_[0] / static_cast<double>(rows_);
        part.loss = squares_ - part.answer * sums_[0];
        return;
    }
    const auto most = std::max_element(sums_.begin(), sums_.end());
    part.answer = static_cast<double>(most - sums_.begin());
    part.loss = std::accumulate(sums_.begin(), sums_.end(), 0.0) - *most;
}

} // namespace indt
