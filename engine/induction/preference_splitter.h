#pragma once

#include "induction/charges.h"

namespace indt {

/// Finds, exactly, the test that best sends rows to the subtrees that they prefer. Histograms of blocks bound what each
/// column can reach, and only the blocks that could beat the best so far are looked at bin by bin. The best
/// set of categories is simply all those whose rows prefer the left in sum.
class PreferenceSplitter {
public:
    struct Choice {
        BinTest test;
        bool swapped = false; ///< the subtrees change places
    };

    enum class Subtrees { MaySwap, Stay };

    explicit PreferenceSplitter(const SearchSet& set);

    /// A test's cost is its charge, and the sum of the excess of the rows that it sends to the left subtree. Nothing if
    /// none costs less than `costToBeat`.
    std::optional<Choice> bestTest(std::span<const Preference> preferences, std::span<const int> features,
                                   double costToBeat, Subtrees subtrees = Subtrees::MaySwap);
    /// About how many steps it has taken in all.
    std::size_t work() const { return work_; }

private:
    /// The sums of a block's negative and positive excesses.
    using Block = std::array<double, 2>;

    const Block* blocksOf(int feature) const {
        return &histograms_[set_.columns[feature].place * SearchSet::blocksPerColumn];
    }
    double missingOf(int feature) const;
    /// The least cost of a test whose rows on the left have a sum in this range, without the missing ones.
    double leastCost(double low, double high, double missing) const;
    double boundOf(int feature) const;
    void refine(int feature, std::span<const Preference> preferences);
    void consider(double left, int feature, unsigned cut, bool missingLeft);
    void considerBestSet(int feature, std::span<const Preference> preferences);

    const SearchSet& set_;
    std::vector<Block> histograms_;
    std::vector<double> bins_; ///< all zero between columns
    std::vector<std::pair<double, int>> bounds_;
    bool maySwap_ = true;
    double total_ = 0;
    double bestCost_ = 0;
    std::optional<Choice> best_;
    std::size_t work_ = 0;
};

} // namespace indt
