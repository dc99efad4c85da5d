#pragma once

#include "induction/search_set.h"

namespace indt {

/// Finds a greedy split among the borders of blocks. It only has to be close: polishing moves it onto the best cut.
class BlockSplitter {
public:
    explicit BlockSplitter(const SearchSet& set) : set_(set), slots_(set.loss.width()) {}

    /// Nothing if no test on these features does better than one leaf.
    std::optional<BinTest> bestTest(std::span<const Row> rows, std::span<const int> features, Aim aim);
    /// About how many steps it has taken in all.
    std::size_t work() const { return work_; }

private:
    void enter(std::span<const Row> rows);
    void fill(std::span<const Row> rows, std::span<const int> features);
    template <std::size_t FixedWidth>
    void scan(int feature, const float* histogram);

    const SearchSet& set_;
    Aim aim_ = Aim::Purity;
    /// A block holds those of the loss's sums that matter in the node.
    std::vector<float> total_;
    std::vector<std::uint16_t> slots_;
    double origin_ = 0;
    std::vector<float> histograms_;
    std::vector<float> left_;
    std::vector<float> withMissing_;
    std::optional<BinTest> best_;
    float bestWorth_ = 0;
    std::size_t work_ = 0;
};

} // namespace indt
