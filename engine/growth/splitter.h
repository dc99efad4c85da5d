#pragma once

#include "base/random.h"
#include "growth/training_set.h"

namespace indt {

struct Split {
    int feature = -1;
    Bin cut = 0;     ///< the last bin that goes left, or the category's bin
    Bin nextBin = 0; ///< for numbers, the first occupied bin that goes right
    bool presence = false;
    bool missingLeft = false;
    double gain = 0; ///< the fall in impurity, per unit of weight in the node
    /// Set if the split parts the rows of the bin `cut`, between two cuts of the grid.
    std::optional<double> threshold;
};

/// Finds a node's best split from histograms of its rows. Classes and regression share the code: a histogram's bin
/// holds a count, a weight and a sum per class, or the one sum of the targets.
///
/// A bin is the values between two cuts of the column's grid. Where the grid has every cut, the histograms make this an
/// exact splitter. In a longer column a bin holds several values, and the rows of some bins are sorted and tried one by
/// one: those on either side of the best cut, and all of them if the node's rows lie in only a few bins.
class Splitter {
public:
    Splitter(const TrainingSet& set, const ForestOptions& options);

    /// Sums up a node's rows. The calls below are about them, until the next `enter`.
    void enter(std::span<const Draw> draws);
    bool isPure() const { return pure_; }
    double weight() const { return total_[1]; }
    /// The weighted class shares, or the weighted mean as the only element.
    void summarise(std::vector<double>& summary) const;

    /// Tries columns in random order until enough of them could part the rows. `order` holds every feature once.
    std::optional<Split> bestSplit(std::vector<int>& order, Random& random);

private:
    /// Neighbouring bins whose rows are worth trying one by one.
    struct Window {
        int feature = -1; ///< none if there are no such bins
        Bin first = 0;
        Bin last = 0;
        std::vector<double> before; ///< the sums of the bins to their left
        std::vector<double> missing;
    };
    struct SortedDraw {
        double value = 0;
        Draw draw;
        Bin bin = 0;
    };

    double* binAt(std::size_t bin) { return &histogram_[bin * stride_]; }
    double weightOf(const Draw& draw) const {
        const double weight = draw.times * labelWeights_[draw.label];
        return rowWeights_ == nullptr ? weight : weight * rowWeights_[draw.row];
    }
    void addTo(double* sums, const Draw& draw) const;
    void sumClasses();
    void fillHistogram(int feature);
    void fillFromTallies(int feature);
    bool scan(int feature);
    void openWindow(Window& window, int feature, std::span<const Bin> bins);
    void scanWindow(const Window& window);
    void lookBetweenCuts(int feature, std::span<const Bin> present);
    /// Whether a split with these sums on its left beats the best so far. If so, it is the one to beat from now on.
    bool improves(const double* left);
    /// Tries missing cells on either side, and returns whether that gave a new best split.
    bool considerBothSides(const double* left, const double* missing, int feature, Bin cut, Bin nextBin = 0);
    double purity(const double* left) const;

    const TrainingSet& set_;
    bool regression_;
    bool entropy_;
    double minLeaf_;
    std::size_t columnsPerSplit_;
    std::vector<double> labelWeights_;
    const double* rowWeights_; ///< null if all are 1
    /// Whether a bin's draws per class say all about it. Whole numbers are tallied three times as fast.
    bool talliesSuffice_;

    std::span<const Draw> draws_;
    std::size_t stride_ = 0;
    bool pure_ = false;
    double centre_ = 0;                ///< targets are summed relative to this, to keep their digits
    std::vector<std::uint32_t> slots_; ///< where each class present in the node is summed
    std::vector<double> classTotals_;
    std::vector<double> total_;
    std::vector<double> left_;
    std::vector<double> withMissing_;
    std::vector<double> histogram_;      ///< all zero between scans
    std::vector<std::uint32_t> tallies_; ///< by label and bin; all zero between uses
    std::vector<std::uint32_t> present_; ///< the labels in the node
    std::vector<std::uint64_t> occupiedBits_;
    std::vector<Bin> occupied_;
    Window aroundBest_;
    Window wholeColumn_;
    std::vector<SortedDraw> sorted_;
    std::optional<Split> best_;
    double bestPurity_ = 0;
};

} // namespace indt
