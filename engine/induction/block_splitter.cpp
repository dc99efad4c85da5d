#include "induction/block_splitter.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t columnsAtOnce = 16;

} // namespace

void BlockSplitter::enter(std::span<const Row> rows) {
    const Tally tally(set_, rows);
    total_.clear();
    if (set_.classes == 0) {
        centre_ = tally.sums()[0] / static_cast<double>(rows.size());
        total_ = {static_cast<float>(rows.size()), 0};
    }
    for (std::size_t label = 0; label < set_.classes; ++label)
        if (tally.sums()[label] > 0) {
            slots_[label] = static_cast<std::uint16_t>(total_.size());
            total_.push_back(static_cast<float>(tally.sums()[label]));
        }
}

void BlockSplitter::fill(std::span<const Row> rows, std::span<const int> features) {
    const std::size_t width = total_.size();
    const std::size_t stride = SearchSet::blocksPerColumn * width;
    histograms_.assign(features.size() * stride, 0);
    for (const Row row : rows) {
        const std::uint8_t* blocks = set_.blocksOf(row);
        if (set_.classes > 0) {
            const auto weight = static_cast<float>(set_.amounts[row]);
            float* sums = &histograms_[slots_[set_.labels[row]]];
            for (const int feature : features) {
                sums[blocks[feature] * width] += weight;
                sums += stride;
            }
        } else {
            const auto offset = static_cast<float>(set_.amounts[row] - centre_);
            float* sums = histograms_.data();
            for (const int feature : features) {
                float* block = sums + blocks[feature] * 2;
                block[0] += 1;
                block[1] += offset;
                sums += stride;
            }
        }
    }
    work_ += features.size() * (rows.size() + 2 * stride);
}

/// Minus the loss or the impurity of both sides, up to a constant.
template <std::size_t FixedWidth>
float BlockSplitter::worthOf(const float* left) const {
    constexpr float nearlyNothing = 1e-3F; // for an empty side
    const std::size_t width = FixedWidth > 0 ? FixedWidth : total_.size();
    if (set_.classes == 0)
        return left[0] > 0 && left[0] < total_[0] ? left[1] * left[1] * total_[0] / (left[0] * (total_[0] - left[0]))
                                                  : 0;
    float ofLeft = 0;
    float ofRight = 0;
    if (aim_ == Aim::Loss) {
        for (std::size_t slot = 0; slot < width; ++slot) {
            ofLeft = std::max(ofLeft, left[slot]);
            ofRight = std::max(ofRight, total_[slot] - left[slot]);
        }
        return ofLeft + ofRight;
    }
    float leftWeight = 0;
    float rightWeight = 0;
    for (std::size_t slot = 0; slot < width; ++slot) {
        const float right = total_[slot] - left[slot];
        leftWeight += left[slot];
        rightWeight += right;
        ofLeft += left[slot] * left[slot];
        ofRight += right * right;
    }
    return ofLeft / std::max(leftWeight, nearlyNothing) + ofRight / std::max(rightWeight, nearlyNothing);
}

template <std::size_t FixedWidth>
void BlockSplitter::scan(int feature, const float* histogram) {
    const std::size_t width = FixedWidth > 0 ? FixedWidth : total_.size();
    const SearchSet::Column& column = set_.columns[feature];
    const float* missing = histogram + SearchSet::missingBlock * width;
    const auto consider = [&](const float* left, BinTest test) {
        if (const float worth = worthOf<FixedWidth>(left); worth > bestWorth_) {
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
    bestWorth_ = worthOf<0>(total_.data()) * (1 + 1e-6F) + static_cast<float>(set_.tolerance);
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
