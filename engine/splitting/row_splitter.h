#pragma once

#include "data/dataset.h"
#include "splitting/split.h"

namespace indt {

/// Decides which rows are held out, for every command and the window.
///
/// Rows that would give each other away form a block, which stays on one side: those of one group, and the copies of
/// one row. Blocks are drawn at random within each class or, where the file runs in time, from its latest end.
class RowSplitter {
public:
    /// The data must outlive the splitter.
    RowSplitter(const Dataset& data, SplitRule rule);
    /// For a split's training rows alone, by its method. It never reads another row.
    RowSplitter(const Dataset& data, const RowSplit& outer);

    const SplitMethod& method() const { return method_; }
    /// The most folds that the rows can be dealt into.
    std::size_t mostFolds() const { return blocks_.size() - (method_.byTime ? 1 : 0); }

    /// A random split keeps each class's share, and leaves every class a training row.
    RowSplit holdOut(double fraction, std::uint64_t seed) const;

    /// Each row's fold, from 0. Folds are alike in size and, unless they follow time, in each class's share. In time,
    /// as many rows again come before the first fold, and have the fold −1. Throws if there are too few blocks.
    std::vector<int> assignFolds(int folds, std::uint64_t seed) const;
    /// Holds out one of those folds. In time, only the rows before it train.
    RowSplit splitAt(const std::vector<int>& foldOfRow, int fold) const;

private:
    struct Block {
        Row first = 0;
        std::uint32_t rows = 0;
    };
    using Blocks = std::vector<Block>;

    Row blockOf(Row row) const { return firstOfBlock_ ? (*firstOfBlock_)[row] : row; }
    void formBlocks(const Rows& originals);
    void listBlocks();
    std::vector<Blocks> shuffledStrata(std::uint64_t seed) const;
    void sortBlocksByTime(const std::vector<double>& times, bool newestFirst);
    /// The number of earliest blocks that have about so many rows. Rows of one date stay together if they can do so
    /// within `leeway` rows of that.
    std::size_t cutInTime(double rows, double leeway) const;
    std::vector<bool> drawBlocks(double fraction, std::uint64_t seed) const;

    const Dataset& data_;
    Rows rows_;
    SplitMethod method_;
    std::shared_ptr<const Rows> firstOfBlock_;
    Blocks blocks_;             ///< the earliest first, if the split follows time
    std::vector<double> times_; ///< of those blocks
};

/// Completes a split whose rows and method are known, as a saved run's are.
RowSplit completedSplit(const Dataset& data, RowSplit split);

} // namespace indt
