#include "splitting/repeats.h"

#include "base/random.h"

#include <algorithm>
#include <bit>
#include <hwy/contrib/sort/vqsort.h>
#include <numeric>

namespace indt {
namespace {

/// Some rows of a table, whose last column is the target, if one is given.
struct RowsOf {
    std::vector<Values> columns;
    Rows rows;

    RowsOf(const Matrix& inputs, const Values& target, Rows rows) : columns(inputs.columns), rows(std::move(rows)) {
        if (target)
            columns.push_back(target);
    }

    std::uint64_t bitsAt(std::size_t column, std::size_t at) const {
        return std::bit_cast<std::uint64_t>((*columns[column])[rows[at]]);
    }

    std::vector<std::uint64_t> hashes() const {
        std::vector<std::uint64_t> hashes(rows.size());
        for (std::size_t column = 0; column < columns.size(); ++column)
            for (std::size_t at = 0; at < rows.size(); ++at)
                hashes[at] = Random::mixed(hashes[at] + 1 + bitsAt(column, at));
        return hashes;
    }
};

/// Says how often a key occurs in a list.
class KeyCounts {
public:
    explicit KeyCounts(std::vector<std::uint64_t> keys) {
        hwy::Sorter()(keys.data(), keys.size(), hwy::SortAscending());
        for (const std::uint64_t key : keys) {
            if (keys_.empty() || keys_.back() != key) {
                keys_.push_back(key);
                counts_.push_back(0);
            }
            ++counts_.back();
        }
    }

    std::size_t distinct() const { return keys_.size(); }

    std::uint32_t operator[](std::uint64_t key) const {
        const auto found = std::ranges::lower_bound(keys_, key);
        return found != keys_.end() && *found == key ? counts_[found - keys_.begin()] : 0;
    }

private:
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint32_t> counts_;
};

/// For each probed row, how many known rows chance would make equal to it. Its own `equals` are left out of the
/// frequencies, or many copies would vouch for themselves.
std::vector<double> equalsByChance(const RowsOf& known, const RowsOf& probed,
                                   const std::vector<std::uint32_t>& equals) {
    constexpr double negligible = 1e-4;
    const auto rows = static_cast<double>(known.rows.size());
    std::vector<double> expected(probed.rows.size(), rows);
    Rows open = allRows(probed.rows.size());
    for (std::size_t column = 0; column < known.columns.size() && !open.empty(); ++column) {
        std::vector<std::uint64_t> cells(known.rows.size());
        for (std::size_t at = 0; at < cells.size(); ++at)
            cells[at] = known.bitsAt(column, at);
        const KeyCounts counts(std::move(cells));
        for (const Row at : open)
            expected[at] *= (counts[probed.bitsAt(column, at)] - equals[at] + 0.5) / (rows - equals[at] + 0.5);
        std::erase_if(open, [&](Row at) { return expected[at] < negligible; });
    }
    return expected;
}

/// Which probed rows are copies of known ones; none, unless they are far more than chance explains. `own` is 1 if each
/// probed row is itself among the known ones.
std::vector<bool> copiesAmong(const RowsOf& probed, const RowsOf& known, std::uint32_t own) {
    // With fewer different rows, columns that follow from each other cannot be told from rows that were copied.
    constexpr std::size_t leastDistinct = 20;
    constexpr double timesChance = 5;
    std::vector<std::uint64_t> hashes = known.hashes();
    const KeyCounts counts(hashes);
    if (counts.distinct() < leastDistinct || (own > 0 && counts.distinct() == hashes.size()))
        return {};
    if (own == 0)
        hashes = probed.hashes();
    std::vector<std::uint32_t> equals(hashes.size());
    std::ranges::transform(hashes, equals.begin(), [&](std::uint64_t hash) { return counts[hash]; });
    const auto repeated =
        static_cast<std::size_t>(std::ranges::count_if(equals, [&](std::uint32_t count) { return count > own; }));
    // A hundredth of the rows, besides those that they copy, and more than a stray few.
    const auto mayMatter = [&](std::size_t copies) {
        return copies / (1 + own) >= std::max<std::size_t>(equals.size() / 100, 4);
    };
    if (!mayMatter(repeated))
        return {};

    // Chance that never makes two known rows equal will seldom make another equal to one of them.
    const bool knownAllDiffer = counts.distinct() == known.rows.size();

    const std::vector<double> expected =
        knownAllDiffer ? std::vector<double>(equals.size(), 1.0 / static_cast<double>(known.rows.size()))
                       : equalsByChance(known, probed, equals);
    std::vector<bool> isCopy(equals.size());
    double seen = 0;
    double byChance = 0;
    for (std::size_t at = 0; at < equals.size(); ++at)
        if (expected[at] < 1) {
            isCopy[at] = equals[at] > own;
            seen += equals[at] - own;
            byChance += expected[at];
        }
    const auto copies = static_cast<std::size_t>(std::ranges::count(isCopy, true));
    const bool farMore = seen > timesChance * (byChance + std::sqrt(byChance));
    return farMore && mayMatter(copies) ? isCopy : std::vector<bool>();
}

} // namespace

Rows originalsOf(const Dataset& data) {
    const RowsOf all(data.values, data.target, allRows(data.rows()));
    const std::vector<bool> isCopy = copiesAmong(all, all, 1);
    if (isCopy.empty())
        return {};
    const std::vector<std::uint64_t> hashes = all.hashes();
    Rows copies = all.rows;
    std::erase_if(copies, [&](Row row) { return !isCopy[row]; });
    std::ranges::sort(copies, {}, [&](Row row) { return std::pair(hashes[row], row); });
    Rows originals = all.rows;
    for (std::size_t at = 1; at < copies.size(); ++at)
        if (hashes[copies[at]] == hashes[copies[at - 1]])
            originals[copies[at]] = originals[copies[at - 1]];
    return originals;
}

std::size_t countRepeats(const Dataset& data, const Rows& training, const Rows& scored) {
    return std::ranges::count(copiesAmong({data.values, data.target, scored}, {data.values, data.target, training}, 0),
                              true);
}

std::size_t countRepeats(const Dataset& data, const Rows& training, const Matrix& values, const Values& target) {
    const RowsOf scored(values, target, allRows(target->size()));
    const auto sumOf = [](const std::vector<std::uint64_t>& hashes) {
        return std::reduce(hashes.begin(), hashes.end());
    };
    if (scored.rows.size() == data.rows() && sumOf(scored.hashes()) == sumOf(hashesOf(data, scored.rows)))
        return training.size(); // these are the data's own rows, in any order
    return std::ranges::count(copiesAmong(scored, {data.values, data.target, training}, 0), true);
}

std::vector<std::uint64_t> hashesOf(const Dataset& data, const Rows& rows) {
    return RowsOf(data.values, data.target, rows).hashes();
}

std::size_t countDistinct(const Matrix& inputs, const Values& target) {
    return KeyCounts(RowsOf(inputs, target, allRows(inputs.rows())).hashes()).distinct();
}

} // namespace indt
