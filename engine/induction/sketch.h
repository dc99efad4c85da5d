#pragma once

#include "growth/training_set.h"
#include "induction/loss.h"
#include "tree/condition.h"

namespace indt {

/// The bins of a categorical column that go left.
struct BinSet {
    explicit BinSet(std::vector<std::uint8_t> members);

    std::vector<std::uint8_t> members; ///< 1 or 0 for each bin, the missing one last
    std::uint64_t hash = 0;
};

/// A split's test, on bins.
struct BinTest {
    int feature = Test::noFeature;
    Bin cut = 0; ///< a position in the feature's grid
    bool missingLeft = false;
    std::shared_ptr<const BinSet> set; ///< if there is one, it stands in place of the cut

    static BinTest ofSet(int feature, std::vector<std::uint8_t> members);
};

/// A threshold that is not on the grid moves up to the next cut.
BinTest binTestOf(const Condition& condition, const Schema& searched);
Condition conditionOf(const BinTest& test, const Schema& searched);

/// A tree that is being searched for. Unlike a `Tree` it can be edited: the root comes first, the other parts stand
/// in any order, and those that have been cut off just stay.
struct Sketch {
    struct Part {
        BinTest test;
        std::array<int, 2> children{};
        Leaf leaf;                   ///< what it would be as one
        double charge = 0;           ///< what its test adds to the loss, for being apt to fit noise
        std::size_t rows = 0;        ///< as of the last trimming
        std::uint64_t settledOn = 0; ///< the subtree and the rows for which polishing last found nothing

        bool isLeaf() const { return test.feature == Test::noFeature; }
    };

    std::vector<Part> parts{1};
    double loss = 0; ///< as of the last trimming

    /// Gives a part this test, and two new leaves.
    void split(int part, BinTest test);
    /// Whether it is a split above two leaves.
    bool isTwig(int part) const {
        const Part& top = parts[part];
        return !top.isLeaf() && parts[top.children[0]].isLeaf() && parts[top.children[1]].isLeaf();
    }
    std::size_t leavesBelow(int part) const;
    /// Of its leaves and its tests' charges.
    double lossBelow(int part) const;
    /// Equal for subtrees with the same tests.
    std::uint64_t hashOf(int part) const;
};

} // namespace indt
