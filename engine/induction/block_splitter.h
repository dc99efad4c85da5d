#pragma once

#include "induction/charges.h"

namespace indt {

/// Finds a greedy split among the borders of blocks, or among sets of categories. It only has to be close: polishing
/// moves it onto the best cut or set.
class BlockSplitter {
public:
    explicit BlockSplitter(const SearchSet& set) : set_(set), places_(set.loss.width()) {}

    /// Nothing if no test on these features leaves enough rows on both sides, and does better than one leaf.
    std::optional<BinTest> bestTest(std::span<const Row> rows, std::span<const int> features, Aim aim);
    /// What the test that was last found gains, after its charge.
    double gain() const { return bestWorth_ - leafWorth_; }
    /// About how many steps it has taken in all.
    std::size_t work() const { return work_; }

private:
    /// A cell of a histogram holds those of the loss's sums that matter in the node, and then its real rows. The
    /// usual two or three sums are padded to this many floats, which one instruction adds.
    static constexpr std::size_t narrow = 4;

    /// A row's share of a cell.
    struct Entry {
        std::array<float, 2> amounts;
        std::array<std::uint16_t, 2> places;
        float real;
    };

    void enter(std::span<const Row> rows);
    Entry entryOf(Row row) const;
    void addTo(float* cell, const Entry& entry) const;
    void fill(std::span<const Row> rows, std::span<const int> features);
    template <std::size_t FixedWidth>
    bool improves(const float* left, float charge);
    template <std::size_t FixedWidth>
    void scan(int feature, const float* histogram);
    void gatherCategories(int feature, const float* histogram, std::span<const Row> rows);
    void orderCategories();
    void scanSets(int feature, std::span<const Row> rows);

    const SearchSet& set_;
    Aim aim_ = Aim::Purity;
    std::vector<float> total_;
    float realRows_ = 0;
    std::vector<std::uint16_t> places_; ///< where in a cell each of the loss's sums is
    std::size_t cell_ = narrow;
    double origin_ = 0;
    std::vector<float> histograms_;
    std::vector<float> left_;
    std::vector<float> withMissing_;
    std::vector<float> categories_;             ///< a cell for each bin of one column
    std::vector<std::pair<float, Bin>> ranked_; ///< those that have rows, each with its key
    std::optional<BinTest> best_;
    float leafWorth_ = 0;
    float bestWorth_ = 0;
    std::size_t work_ = 0;
};

} // namespace indt
