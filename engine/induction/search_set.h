#pragma once

#include "induction/sketch.h"

#include <algorithm>

namespace indt {

/// The rows that a search judges trees on. A column's bins are gathered into blocks of about equally many rows, so
/// that the histograms of many columns fit the first-level cache together.
struct SearchSet {
    static constexpr std::size_t blocksPerColumn = 64;
    static constexpr std::size_t missingBlock = blocksPerColumn - 1;

    struct Column {
        bool ordered = true;
        bool hasMissing = false;
        Bin finiteCuts = 0;      ///< also the last bin of present values, and the position of the presence cut
        std::vector<Bin> starts; ///< each block's first bin, and then the missing bin

        std::size_t blocks() const { return starts.size() - 1; }
        Bin missingBin() const { return starts.back(); }
    };

    /// `binned` must outlive it.
    SearchSet(const TrainingSet& binned, int threads, const JobControl& control);

    const TrainingSet& binned;
    Loss loss;
    std::vector<Column> columns;
    std::vector<int> usable;          ///< the features that have cuts
    std::vector<std::uint8_t> blocks; ///< row by row
    std::vector<RowTarget> targets;
    double tolerance = 0; ///< a difference in loss that may be mere rounding

    std::size_t rows() const { return targets.size(); }
    const std::uint8_t* blocksOf(Row row) const { return &blocks[row * columns.size()]; }

    /// Calls `use` with a function that gives 1 for a row that goes left, and else 0. The usual test, on a number
    /// that is never missing, gets a shorter one, since the search spends most of its time in loops around it.
    template <class Use>
    void withRouting(const BinTest& test, const Use& use) const {
        const Column& column = columns[test.feature];
        const Bin* bins = binned.bins[test.feature].data();
        if (column.ordered && !test.missingLeft) {
            use([bins, cut = test.cut](Row row) { return static_cast<std::size_t>(bins[row] <= cut); });
            return;
        }
        const unsigned first = column.ordered || test.cut == column.finiteCuts ? 0 : test.cut;
        const unsigned alsoLeft = test.missingLeft ? column.missingBin() : first;
        use([bins, first, span = test.cut - first, alsoLeft](Row row) {
            return static_cast<std::size_t>(bins[row] - first <= span) |
                   static_cast<std::size_t>(bins[row] == alsoLeft);
        });
    }
    /// Puts the rows that go left before the others, and returns both groups.
    std::array<std::span<Row>, 2> partition(const BinTest& test, std::span<Row> rows, Rows& spare) const;
    Tally tallyOf(std::span<const Row> rows) const;
    /// Makes a part the best leaf for so many rows. Without any it keeps its answer, which may yet attract some.
    void answer(Sketch::Part& part, const Tally& tally, std::size_t rows) const;
    Tree treeOf(const Sketch& sketch) const;
};

} // namespace indt
