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
    for (std::size_t slot = 0; slot < tally.sums.size(); ++slot) {
        const bool matters = set_.loss.matters(tally.sums[slot]);
        slots_[slot] = matters ? static_cast<std::uint16_t>(total_.size()) : 0; // to which the others add nothing
        if (matters)
            total_.push_back(static_cast<float>(tally.sums[slot] - (slot == 1 ? origin_ * tally.sums[0] : 0)));
    }
}

void BlockSplitter::fill(std::span<const Row> rows, std::span<const int> features) {
    const std::size_t width = total_.size();
    const std::size_t stride = SearchSet::blocksPerColumn * width;
    histograms_.assign(features.size() * stride, 0);
    for (const Row row : rows) {
        const std::uint8_t* blocks = set_.blocksOf(row);
        const auto& [amounts, own, square] = set_.targets[row];
        const std::array added{static_cast<float>(amounts[0]), static_cast<float>(amounts[1] - origin_ * amounts[0])};
        const std::array places{slots_[own[0]], slots_[own[1]]};
        float* sums = histograms_.data();
        for (const int feature : features) {
            float* block = sums + blocks[feature] * width;
            block[places[0]] += added[0];
            block[places[1]] += added[1];
            sums += stride;
        }
    }
    work_ += features.size() * (rows.size() + 2 * stride);
}

template <std::size_t FixedWidth>
void BlockSplitter::scan(int feature, const float* histogram) {
    const std::size_t width = FixedWidth > 0 ? FixedWidth : total_.size();
    const SearchSet::Column& column = set_.columns[feature];
    const float* missing = histogram + SearchSet::missingBlock * width;
    const auto consider = [&](const float* left, BinTest test) {
        if (const float worth = set_.loss.worthOf<FixedWidth>(left, total_, aim_); worth > bestWorth_) {
            bestWorth_ = worth;
            best_ = test;
        }
    };
    left_.assign(width, 0);
    withMissing_.resize(width);
    for (std::size_t block = 0; block < column.blocks(); ++block) {
        const float* sums = histogram + block * width;
        std::transform(sums, sums + width, left_.begin(), left_.begin(), std::plus());
        const auto cut = static_cast<Bin>(column.starts[block + 1] - 1);
        if (cut == column.finiteCuts || (!column.ordered && cut != column.starts[block]))
            continue;
        const float* left = column.ordered ? left_.data() : sums;
        consider(left, {feature, cut});
        if (column.hasMissing) {
            std::transform(left, left + width, missing, withMissing_.begin(), std::plus());
            consider(withMissing_.data(), {feature, cut, true});
        }
    }
    if (column.hasMissing)
        consider(left_.data(), {feature, column.finiteCuts});
}

std::optional<BinTest> BlockSplitter::bestTest(std::span<const Row> rows, std::span<const int> features, Aim aim) {
    if (rows.size() < 2)
        return std::nullopt;
    aim_ = aim;
    enter(rows);
    const std::size_t width = total_.size();
    if (width < 2)
        return std::nullopt;
    best_.reset();
    bestWorth_ = set_.loss.worthOf<0>(total_.data(), total_, aim_) * (1 + 1e-6F) + static_cast<float>(set_.tolerance);
    for (std::size_t first = 0; first < features.size(); first += columnsAtOnce) {
        const std::span<const int> some = features.subspan(first, std::min(columnsAtOnce, features.size() - first));
        fill(rows, some);
        for (std::size_t at = 0; at < some.size(); ++at) {
            const float* histogram = &histograms_[at * SearchSet::blocksPerColumn * width];
            width == 2 ? scan<2>(some[at], histogram) : scan<0>(some[at], histogram);
        }
    }
    return best_;
}

} // namespace indt
