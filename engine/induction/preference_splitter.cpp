#include "induction/preference_splitter.h"

#include <algorithm>
#include <utility>

namespace indt {

PreferenceSplitter::PreferenceSplitter(const SearchSet& set)
    : set_(set), histograms_(set.usable.size() * SearchSet::blocksPerColumn) {
    for (const int feature : set.usable)
        bins_.resize(std::max<std::size_t>(bins_.size(), set.columns[feature].missingBin() + 1));
}

double PreferenceSplitter::missingOf(int feature) const {
    const Block& block = blocksOf(feature)[SearchSet::missingBlock];
    return block[0] + block[1];
}

double PreferenceSplitter::leastCost(double low, double high, double missing) const {
    return std::min(low + std::min(missing, 0.0), total_ - high - std::max(missing, 0.0));
}

double PreferenceSplitter::boundOf(int feature) const {
    const SearchSet::Column& column = set_.columns[feature];
    double before = 0;
    double low = 0;
    double high = 0;
    for (const Block& block : std::span(blocksOf(feature), column.blocks())) {
        low = std::min(low, before + block[0]);
        high = std::max(high, before + block[1]);
        before += column.ordered ? block[0] + block[1] : 0;
    }
    return column.charge + leastCost(low, high, missingOf(feature));
}

inline void PreferenceSplitter::consider(double left, int feature, unsigned cut, bool missingLeft) {
    const bool swapped = maySwap_ && left > total_ - left;
    const double cost = (swapped ? total_ - left : left) + set_.columns[feature].chargeAt(cut);
    if (cost < bestCost_) {
        bestCost_ = cost - set_.tolerance;
        best_ = {{.feature = feature, .cut = static_cast<Bin>(cut), .missingLeft = missingLeft}, swapped};
    }
}

void PreferenceSplitter::considerBestSet(int feature, std::span<const Preference> preferences) {
    const SearchSet::Column& column = set_.columns[feature];
    std::vector<double> sums(column.missingBin() + 1);
    if (column.blocks() == column.missingBin()) { // each bin has a block of its own
        for (std::size_t bin = 0; bin < column.blocks(); ++bin)
            sums[bin] = blocksOf(feature)[bin][0] + blocksOf(feature)[bin][1];
        sums.back() = missingOf(feature);
    } else {
        for (const Preference& preference : preferences)
            sums[set_.binned.bins[feature][preference.row]] += preference.excess;
        work_ += preferences.size() + 3 * sums.size();
    }
    if (!maySwap_)
        sums[column.finiteCuts] = 0; // the rare categories then go right, whatever they prefer
    double cost = 0;
    for (const double sum : sums)
        cost += std::min(sum, 0.0);
    if (cost >= bestCost_ - set_.tolerance)
        return;
    cost += setCharge(set_, feature, preferences);
    work_ += 3 * preferences.size() + 20 * sums.size();
    if (cost >= bestCost_)
        return;
    // The categories that are too rare for a bin of their own cannot be named, so their side is the right one.
    const bool swapped = sums[column.finiteCuts] < 0;
    std::vector<std::uint8_t> members(sums.size());
    for (std::size_t bin = 0; bin < sums.size(); ++bin)
        members[bin] = (swapped ? sums[bin] > 0 : sums[bin] < 0) ? 1 : 0;
    bestCost_ = cost - set_.tolerance;
    best_ = {BinTest::ofSet(feature, std::move(members)), swapped};
}

void PreferenceSplitter::refine(int feature, std::span<const Preference> preferences) {
    const SearchSet::Column& column = set_.columns[feature];
    const double missing = missingOf(feature);
    if (column.hasMissing)
        consider(total_ - missing, feature, column.finiteCuts, false);

    // The bins from the first promising block to the last, and the sum to their left.
    unsigned first = 0;
    unsigned end = 0;
    double left = 0;
    double before = 0;
    for (std::size_t at = 0; at < column.blocks(); ++at) {
        const Block& block = blocksOf(feature)[at];
        if (column.charge + leastCost(before + block[0], before + block[1], missing) < bestCost_) {
            if (end == 0) {
                first = column.starts[at];
                left = before;
            }
            end = std::min(column.starts[at + 1], column.finiteCuts);
        }
        before += column.ordered ? block[0] + block[1] : 0;
    }
    if (end <= first)
        return;
    const Bin* bins = set_.binned.bins[feature].data();
    for (const Preference& preference : preferences)
        if (const unsigned bin = bins[preference.row]; bin - first < end - first)
            bins_[bin] += preference.excess;
    for (unsigned bin = first; bin < end; ++bin) {
        left = (column.ordered ? left : 0) + std::exchange(bins_[bin], 0);
        consider(left, feature, bin, false);
        if (missing != 0)
            consider(left + missing, feature, bin, true);
    }
    work_ += preferences.size() + 2 * (end - first);
}

std::optional<PreferenceSplitter::Choice> PreferenceSplitter::bestTest(std::span<const Preference> preferences,
                                                                       std::span<const int> features, double costToBeat,
                                                                       Subtrees subtrees) {
    const std::size_t columns = set_.usable.size();
    std::fill(histograms_.begin(), histograms_.end(), Block{});
    double total = 0;
    for (const auto [row, excess] : preferences) {
        const std::uint8_t* blocks = set_.blocksOf(row);
        const std::size_t sign = excess > 0 ? 1 : 0;
        Block* histogram = histograms_.data();
        for (std::size_t feature = 0; feature < columns; ++feature, histogram += SearchSet::blocksPerColumn)
            histogram[blocks[feature]][sign] += excess;
        total += excess;
    }
    work_ += columns * (preferences.size() + 3 * SearchSet::blocksPerColumn);

    total_ = total;
    maySwap_ = subtrees == Subtrees::MaySwap;
    bestCost_ = costToBeat - set_.tolerance;
    best_.reset();
    bounds_.clear();
    for (const int feature : features)
        if (const double bound = boundOf(feature); bound < bestCost_)
            bounds_.emplace_back(bound, feature);
    std::sort(bounds_.begin(), bounds_.end());
    for (const auto& [bound, feature] : bounds_)
        if (bound < bestCost_)
            refine(feature, preferences);
    for (const int feature : features)
        if (set_.columns[feature].offersSets())
            considerBestSet(feature, preferences);
    return best_;
}

} // namespace indt
