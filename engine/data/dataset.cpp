#include "data/dataset.h"

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <queue>

namespace indt {
namespace {

/// Each class's rows, or all rows for regression, in random order.
std::vector<Rows> shuffledStrata(const Dataset& data, std::uint64_t seed) {
    const bool stratified = data.task() == Task::Classification;
    std::vector<Rows> strata(stratified ? data.targetColumn.categories.size() : 1);
    for (Row row = 0; row < data.rows(); ++row)
        strata[stratified ? static_cast<std::size_t>((*data.target)[row]) : 0].push_back(row);
    Random random(seed, Stream::Split);
    for (Rows& stratum : strata)
        random.shuffle(stratum);
    return strata;
}

/// 64-bit hashes are too many for a chance match to matter in a count.
std::vector<std::uint64_t> hashesOf(const Matrix& inputs, const std::vector<double>& target) {
    std::vector<std::uint64_t> hashes(target.size());
    const auto mixIn = [&](const std::vector<double>& values) {
        for (std::size_t row = 0; row < hashes.size(); ++row)
            hashes[row] = Random::mixed(hashes[row] + 1 + std::bit_cast<std::uint64_t>(values[row]));
    };
    mixIn(target);
    for (const Values& column : inputs.columns)
        mixIn(*column);
    return hashes;
}

std::size_t countAmong(const std::vector<std::uint64_t>& hashes, const Rows& rows,
                       const std::vector<std::uint64_t>& knownHashes, const Rows& knownRows) {
    std::vector<std::uint64_t> known;
    for (const Row row : knownRows)
        known.push_back(knownHashes[row]);
    hwy::Sorter()(known.data(), known.size(), hwy::SortAscending());
    return static_cast<std::size_t>(
        std::ranges::count_if(rows, [&](Row row) { return std::ranges::binary_search(known, hashes[row]); }));
}

} // namespace

void requireFolds(const Dataset& data, int folds) {
    if (data.rows() < static_cast<std::size_t>(folds))
        throw Error({data.source}, counted(data.rows(), "row") + " cannot be dealt into " + counted(folds, "fold") +
                                       ". Ask for fewer {folds}."_message);
}

std::vector<int> assignFolds(const Dataset& data, int folds, std::uint64_t seed) {
    requireFolds(data, folds);
    std::vector<int> foldOfRow(data.rows());
    int dealt = 0;
    for (const Rows& stratum : shuffledStrata(data, seed))
        for (const Row row : stratum)
            foldOfRow[row] = dealt++ % folds;
    return foldOfRow;
}

RowSplit splitRows(const Dataset& data, double heldOutFraction, std::uint64_t seed) {
    const std::vector<double>& target = *data.target;
    const std::vector<Rows> strata = shuffledStrata(data, seed);
    std::vector<bool> heldOut(target.size());
    // Rows go one at a time to the class that is furthest below its share, so that rounding does not add up.
    std::vector<std::size_t> taken(strata.size());
    std::priority_queue<std::pair<double, std::size_t>> owed;
    const auto offer = [&](std::size_t stratum) {
        if (taken[stratum] + 1 < strata[stratum].size())
            owed.emplace(heldOutFraction * static_cast<double>(strata[stratum].size()) -
                             static_cast<double>(taken[stratum]),
                         stratum);
    };
    for (std::size_t stratum = 0; stratum < strata.size(); ++stratum)
        offer(stratum);
    for (auto wanted = std::llround(heldOutFraction * static_cast<double>(target.size())); wanted > 0 && !owed.empty();
         --wanted) {
        const std::size_t stratum = owed.top().second;
        owed.pop();
        heldOut[strata[stratum][taken[stratum]++]] = true;
        offer(stratum);
    }
    RowSplit split;
    for (Row row = 0; row < target.size(); ++row)
        (heldOut[row] ? split.heldOut : split.training).push_back(row);
    split.repeats = countRepeats(data, split);
    return split;
}

std::size_t countRepeats(const Dataset& data, const RowSplit& split) {
    const std::vector<std::uint64_t> hashes = hashesOf(data.values, *data.target);
    return countAmong(hashes, split.heldOut, hashes, split.training);
}

std::size_t countRepeats(const Dataset& data, const Rows& training, const Matrix& values,
                         const std::vector<double>& target) {
    return countAmong(hashesOf(values, target), allRows(target.size()), hashesOf(data.values, *data.target), training);
}

} // namespace indt
