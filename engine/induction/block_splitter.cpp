#include "induction/block_splitter.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t columnsAtOnce = 16;

} // namespace

void BlockSplitter::enter(std::span<const Row> rows) {
    const Tally tally = set_.tallyOf(rows);
    origin_ = set_.loss.originOf(tally);
    total_.clear();
    for (std::size_t place = 0; place < tally.sums.size(); ++place) {
        const bool matters = set_.loss.matters(tally.sums[place]);
        places_[place] = matters ? static_cast<std::uint16_t>(total_.size()) : 0; // to which the others add nothing
        if (matters)
            total_.push_back(static_cast<float>(tally.sums[place] - (place == 1 ? origin_ * tally.sums[0] : 0)));
    }
    cell_ = std::max(total_.size() + 1, narrow);
}

inline BlockSplitter::Entry BlockSplitter::entryOf(Row row) const {
    const auto& [amounts, places, square] = set_.targets[row];
    return {{static_cast<float>(amounts[0]), static_cast<float>(amounts[1] - origin_ * amounts[0])},
            {places_[places[0]], places_[places[1]]},
            row < set_.realRows ? 1.0F : 0.0F};
}

inline void BlockSplitter::addTo(float* cell, const Entry& entry) const {
    cell[entry.places[0]] += entry.amounts[0];
    cell[entry.places[1]] += entry.amounts[1];
    cell[total_.size()] += entry.real;
}

void BlockSplitter::fill(std::span<const Row> rows, std::span<const int> features) {
    const std::size_t stride = SearchSet::blocksPerColumn * cell_;
    histograms_.assign(features.size() * stride, 0);
    std::array<std::size_t, columnsAtOnce> all{};
    const auto columns = std::span(all).first(features.size());
    std::ranges::transform(features, columns.begin(), [&](int feature) { return set_.columns[feature].place; });
    for (const Row row : rows) {
        const std::uint8_t* blocks = set_.blocksOf(row);
        const Entry entry = entryOf(row);
        float* histogram = histograms_.data();
        if (cell_ > narrow) {
            for (const std::size_t column : columns) {
                addTo(histogram + blocks[column] * cell_, entry);
                histogram += stride;
            }
            continue;
        }
        std::array<float, narrow> added{};
        addTo(added.data(), entry);
        for (const std::size_t column : columns) {
            float* cell = histogram + blocks[column] * narrow;
            std::array<float, narrow> sums{};
            std::transform(added.begin(), added.end(), cell, sums.begin(), std::plus());
            std::ranges::copy(sums, cell);
            histogram += stride;
        }
    }
    work_ += features.size() * ((cell_ > narrow ? 2 : 1) * rows.size() + 2 * stride) + 4 * rows.size();
}

/// Whether a split with this cell on its left beats the best so far. If so, it is the one to beat from now on.
template <std::size_t FixedWidth>
inline bool BlockSplitter::improves(const float* left, float charge) {
    const float worth = set_.loss.worthOf<FixedWidth>(left, total_, aim_) - charge;
    if (worth <= bestWorth_)
        return false;
    const float onLeft = left[total_.size()];
    if (std::min(onLeft, realRows_ - onLeft) < static_cast<float>(set_.minLeaf))
        return false;
    bestWorth_ = worth;
    return true;
}

template <std::size_t FixedWidth>
void BlockSplitter::scan(int feature, const float* histogram) {
    const std::size_t cell = FixedWidth > 0 ? narrow : cell_;
    const SearchSet::Column& column = set_.columns[feature];
    const auto charge = static_cast<float>(column.chargeAt(0));
    const float* missing = histogram + SearchSet::missingBlock * cell;
    left_.assign(cell, 0);
    withMissing_.resize(cell);
    for (std::size_t block = 0; block < column.blocks(); ++block) {
        const float* sums = histogram + block * cell;
        std::transform(sums, sums + cell, left_.begin(), left_.begin(), std::plus());
        const auto cut = static_cast<Bin>(column.starts[block + 1] - 1);
        if (cut == column.finiteCuts || (!column.ordered && cut != column.starts[block]))
            continue;
        const float* left = column.ordered ? left_.data() : sums;
        if (improves<FixedWidth>(left, charge))
            best_ = {.feature = feature, .cut = cut};
        if (!column.hasMissing)
            continue;
        std::transform(left, left + cell, missing, withMissing_.begin(), std::plus());
        if (improves<FixedWidth>(withMissing_.data(), charge))
            best_ = {.feature = feature, .cut = cut, .missingLeft = true};
    }
    if (column.hasMissing && improves<FixedWidth>(left_.data(), static_cast<float>(column.charge)))
        best_ = {.feature = feature, .cut = column.finiteCuts};
}

/// From the column's histogram if each bin has a block of its own, and otherwise from the rows.
void BlockSplitter::gatherCategories(int feature, const float* histogram, std::span<const Row> rows) {
    const SearchSet::Column& column = set_.columns[feature];
    const std::size_t present = column.missingBin() * cell_;
    categories_.assign(present + cell_, 0);
    if (column.blocks() == column.missingBin()) {
        std::copy_n(histogram, present, categories_.begin());
        std::copy_n(histogram + SearchSet::missingBlock * cell_, cell_, &categories_[present]);
        return;
    }
    for (const Row row : rows)
        addTo(&categories_[set_.binned.bins[feature][row] * cell_], entryOf(row));
    work_ += 4 * rows.size() + 2 * categories_.size();
}

/// Along the way in which the most telling category differs from the node. For values and for two classes that is by
/// their means, and the best set is then a run of them from one end (Breiman and others, 1984).
void BlockSplitter::orderCategories() {
    const std::size_t width = total_.size();
    const auto sumsOf = [&](std::size_t bin) { return std::span<const float>(&categories_[bin * cell_], width); };
    const double total = set_.loss.weightOf(total_);
    std::vector<double> direction(width);
    std::vector<double> difference(width);
    double farthest = 0;
    ranked_.clear();
    for (std::size_t bin = 0; bin < categories_.size() / cell_; ++bin) {
        const double weight = set_.loss.weightOf(sumsOf(bin));
        if (weight <= 0)
            continue;
        ranked_.emplace_back(static_cast<float>(weight), static_cast<Bin>(bin));
        for (std::size_t place = 0; place < width; ++place)
            difference[place] = sumsOf(bin)[place] / weight - total_[place] / total;
        const double distance =
            weight * std::inner_product(difference.begin(), difference.end(), difference.begin(), 0.0);
        if (distance > farthest) {
            farthest = distance;
            direction = difference;
        }
    }
    for (auto& [key, bin] : ranked_)
        key =
            static_cast<float>(std::inner_product(direction.begin(), direction.end(), sumsOf(bin).begin(), 0.0) / key);
    std::ranges::sort(ranked_);
    work_ += ranked_.size() * (40 + 8 * width);
}

void BlockSplitter::scanSets(int feature, std::span<const Row> rows) {
    if (ranked_.size() < SearchSet::leastCategoriesForSets)
        return;
    const float worthToBeat = bestWorth_;
    left_.assign(cell_, 0);
    std::size_t taken = 0;
    for (std::size_t count = 1; count < ranked_.size(); ++count) {
        std::transform(left_.begin(), left_.end(), &categories_[ranked_[count - 1].second * cell_], left_.begin(),
                       std::plus());
        if (improves<0>(left_.data(), 0))
            taken = count;
    }
    if (taken == 0)
        return;
    // The categories that are too rare for a bin of their own cannot be named, so their side is the right one.
    const SearchSet::Column& column = set_.columns[feature];
    auto side = std::span(ranked_).first(taken);
    if (std::ranges::count(side, column.finiteCuts, &std::pair<float, Bin>::second) > 0)
        side = std::span(ranked_).subspan(taken);
    std::vector<std::uint8_t> members(column.missingBin() + 1);
    for (const auto& [key, bin] : side)
        members[bin] = 1;
    const BinTest test = BinTest::ofSet(feature, std::move(members));

    // The charge is in the loss's units, so it takes the same share of a gain in purity.
    const auto twig = twigOf(set_, test, rows);
    work_ += 10 * rows.size();
    const double kept = twig && twig->gain > 0 ? 1 - twig->charge / twig->gain : 0;
    bestWorth_ = std::max(worthToBeat, leafWorth_ + static_cast<float>(kept * gain()));
    if (bestWorth_ > worthToBeat)
        best_ = test;
}

std::optional<BinTest> BlockSplitter::bestTest(std::span<const Row> rows, std::span<const int> features, Aim aim) {
    const std::size_t real = set_.realAmong(rows);
    if (real < 2 * set_.minLeaf)
        return std::nullopt;
    aim_ = aim;
    realRows_ = static_cast<float>(real);
    enter(rows);
    if (total_.size() < 2)
        return std::nullopt;
    best_.reset();
    leafWorth_ = set_.loss.worthOf<0>(total_.data(), total_, aim_);
    bestWorth_ = leafWorth_ * (1 + 1e-6F) + static_cast<float>(set_.tolerance);
    for (std::size_t first = 0; first < features.size(); first += columnsAtOnce) {
        const std::span<const int> some = features.subspan(first, std::min(columnsAtOnce, features.size() - first));
        fill(rows, some);
        for (std::size_t at = 0; at < some.size(); ++at) {
            const float* histogram = &histograms_[at * SearchSet::blocksPerColumn * cell_];
            total_.size() == 2 ? scan<2>(some[at], histogram) : scan<0>(some[at], histogram);
            if (!set_.columns[some[at]].offersSets())
                continue;
            gatherCategories(some[at], histogram, rows);
            orderCategories();
            scanSets(some[at], rows);
        }
    }
    return best_;
}

} // namespace indt
