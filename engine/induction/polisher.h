#pragma once

#include "base/random.h"
#include "induction/block_splitter.h"
#include "induction/induction_options.h"
#include "induction/preference_splitter.h"

namespace indt {

/// Improves a tree by local search, reusing its buffers. One per thread.
///
/// The search is tree alternating optimisation (Carreira-Perpiñán and Tavallali, 2018): with its two subtrees held
/// still, a split's best test can be found exactly. Between rounds of that, leaves move to where they help most.
class Polisher {
public:
    struct Preferences {
        std::span<const Preference> rows;
        double cost = 0; ///< of the present test
    };

    Polisher(const SearchSet& set, TreeSize size, std::stop_token stop = {});

    /// Until the next call, no new test is on this feature.
    void avoid(std::optional<int> feature);
    /// A tree within the size, whatever the sketch's. Once asked to stop, it only trims.
    Sketch polish(Sketch sketch);
    /// With the pins, without branches of too few rows and splits that do not help, and cut optimally to the size.
    Sketch trim(Sketch sketch);

    /// Grows so many levels greedily below a leaf, which has the index `node`. With `random`, each split chooses among
    /// some columns only.
    void grow(Sketch& sketch, int leaf, NodeIndex node, std::span<Row> rows, int levels, Random* random = nullptr);
    /// How much more each row loses in a split's left subtree. Rows that lose alike are left out.
    Preferences preferencesAt(const Sketch& sketch, int split, const std::array<std::span<Row>, 2>& sides);
    /// Every row. The functions here reorder it, and earlier spans of it lose their meaning.
    std::span<Row> allRows();
    std::array<std::span<Row>, 2> partition(const BinTest& test, std::span<Row> rows);

    const SearchSet& set() const { return set_; }
    bool isStopped() const { return stop_.stop_requested(); }
    TreeSize size() const { return size_; }
    /// About how many steps it has taken in all. Unlike time, this is the same in every run.
    std::size_t work() const { return work_ + blockSplitter_.work() + preferenceSplitter_.work(); }

private:
    void imposePins(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node);
    /// For a split that must stay, and whose smaller side has so many real rows.
    double chargeForStarving(NodeIndex node, std::size_t rows) const;
    Tally measure(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node);
    void growLeaves(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node);
    Sketch alternate(Sketch sketch);
    /// These return whether they changed a test.
    bool sweep(Sketch& sketch, int at, std::span<Row> rows, NodeIndex node);
    bool chooseWithLeaves(Sketch& sketch, int at, std::span<Row> rows);
    bool followPreferences(Sketch& sketch, int at, std::span<Row> rows, std::size_t onLeft, NodeIndex node);
    /// Whether some leaf would have rows, but too few.
    bool starvesLeaf(const Sketch& sketch, int at, std::span<Row> rows);
    template <class PricesOf>
    void addLosses(std::span<const Row> rows, double sign, const PricesOf& pricesOf);
    void addLosses(const Sketch& sketch, int at, std::span<Row> rows, double sign);

    const SearchSet& set_;
    TreeSize size_;
    std::stop_token stop_;
    std::vector<int> features_;
    BlockSplitter blockSplitter_;
    PreferenceSplitter preferenceSplitter_;
    Rows rows_;
    Rows spare_;
    std::vector<double> excess_; ///< per row, and all zero between splits
    std::vector<Preference> preferences_;
    std::size_t work_ = 0;
};

} // namespace indt
