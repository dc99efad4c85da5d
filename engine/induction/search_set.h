#pragma once

#include "induction/pins.h"
#include "induction/sketch.h"

#include <algorithm>

// The words of the search:
//
// - A *bin* is the values between two cuts of a column's grid, or one category. A *block* is neighbouring bins.
// - A *sketch* is a tree under search, a *part* is one of its nodes, and a *twig* is a split above two leaves.
// - *Real* rows are training rows. *Taught* rows are made up and labelled by a model, and stand after the real ones.
// - A *charge* is added to the loss for a test that is apt to fit noise: one of many categories, or of a pair.
namespace indt {

/// The rows that a search judges trees on. A column's bins are gathered into blocks of about equally many rows, so
/// that the histograms of many columns fit the first-level cache together.
struct SearchSet {
    static constexpr std::size_t blocksPerColumn = 64;
    static constexpr std::size_t missingBlock = blocksPerColumn - 1;
    /// Among fewer categories, a test for one of them can make every partition.
    static constexpr std::size_t leastCategoriesForSets = 4;

    struct Column {
        bool ordered = true;
        bool hasMissing = false;
        Bin finiteCuts = 0;        ///< also the last bin of present values, and the position of the presence cut
        std::vector<Bin> starts;   ///< each block's first bin, and then the missing bin
        std::size_t place = 0;     ///< among a row's blocks
        double charge = 0;         ///< for each test of it
        double categoryCharge = 0; ///< for a test of one category, on top

        std::size_t blocks() const { return starts.size() - 1; }
        Bin missingBin() const { return starts.back(); }
        /// For any test but that of a set.
        double chargeAt(unsigned cut) const { return charge + (cut < finiteCuts ? categoryCharge : 0); }
        bool offersSets() const { return !ordered && finiteCuts >= leastCategoriesForSets; }
    };

    struct Rules {
        std::size_t taughtRows = 0;
        std::size_t minLeaf = 1; ///< in real rows
        /// The features that may be tested. By default, all that have cuts.
        std::optional<std::vector<int>> features;
        Pins pins; ///< the grids must have their cuts
    };

    /// `binned` must outlive it. The targets are scaled to a mean weight of 1.
    SearchSet(const TrainingSet& binned, const Loss& loss, std::vector<RowTarget> targets, Rules rules, int threads,
              const JobControl& control);

    const TrainingSet& binned;
    Loss loss;
    std::vector<RowTarget> targets;
    std::size_t realRows;
    std::size_t minLeaf;
    Pins pins;
    std::map<NodeIndex, BinTest> pinnedTests;
    Leaf whole; ///< the best one for all the rows
    std::vector<Column> columns;
    std::vector<int> usable;
    std::vector<std::uint8_t> blocks; ///< row by row
    double tolerance = 0;             ///< a difference in loss that may be mere rounding

    std::size_t rows() const { return targets.size(); }
    const std::uint8_t* blocksOf(Row row) const { return blocks.data() + row * usable.size(); }

    /// Calls `use` with a function that gives 1 for a row that goes left, and else 0. The usual test, on a number
    /// that is never missing, gets a shorter one, since the search spends most of its time in loops around it.
    template <class Use>
    void withRouting(const BinTest& test, const Use& use) const {
        const Column& column = columns[test.feature];
        const Bin* bins = binned.bins[test.feature].data();
        if (test.set) {
            use([bins, members = test.set->members.data()](Row row) { return std::size_t{members[bins[row]]}; });
            return;
        }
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
    std::size_t realAmong(std::span<const Row> rows) const;
    /// Makes a part the best leaf for so many rows. Without any it keeps its answer, which may yet attract some.
    void answer(Sketch::Part& part, const Tally& tally, std::size_t rows) const;
};

} // namespace indt
