#pragma once

#include "compare/scores.h"
#include "induction/induction_options.h"
#include "run/run.h"

namespace indt {

/// What a small tree learns to predict.
enum class Goal {
    Target,
    Forest ///< the predictions of the source's forest: the tree is its summary
};

/// One small tree, and how it does.
struct SmallTree {
    Tree tree;
    /// The data, the split and the tree's schema, without trees.
    std::shared_ptr<const TrainedForest> basis;
    std::size_t smallestLeaf = 0;     ///< in training rows
    double trainScore = missingValue; ///< on the real training rows
    Scores heldOut;                   ///< without its predictions
    /// These two are for a summary. Fidelity is the score with the forest's predictions as the truth.
    double agreement = missingValue;
    double fidelity = missingValue;
};

/// The search's tree and CART, with at most so many leaves.
struct SizePoint {
    std::size_t leaves = 0;
    SmallTree searched;
    SmallTree cart;
};

struct Induction {
    /// As a tree's own, but without any sets of categories.
    std::shared_ptr<const TrainedForest> basis;
    Goal goal = Goal::Target;
    InductionOptions options;
    std::vector<SmallTree> trees; ///< the best, and then a few that really differ and do about as well
    TreeSize size;                ///< as given or chosen
    std::size_t minLeaf = 1;
    SmallTree cart;
    Scores constant; ///< on the held-out rows
    std::size_t forestTrees = 0;
    Scores forest;
    Values forestAnswers; ///< for a summary, per row of the data
    std::size_t taughtRows = 0;
    std::vector<SizePoint> sizes; ///< in order of size
    bool finished = false;        ///< the trees are final, though more sizes may follow
    bool stopped = false;
    double seconds = 0; ///< without the other sizes

    /// Whether the search weighed every class alike, and so aimed at balanced accuracy.
    bool isBalanced() const {
        return goal == Goal::Target && basis->options.balanceClasses && basis->schema.task == Task::Classification;
    }
    /// A run of one of these trees alone, to be saved, exported or fitted like any other.
    Run runOf(const SmallTree& small) const;
};

struct InductionRequest {
    Goal goal = Goal::Target;
    InductionOptions options;
    std::uint64_t seed = 0;
    int threads = 0;
    bool treeIsKnown = false; ///< the source is a small tree, which is only measured in place of the search
    /// After the tree itself, these numbers of leaves get a brief search each.
    std::vector<int> otherSizes;
    /// From a search that differed only in its leaves. These sizes are taken over.
    std::vector<SizePoint> knownSizes;
    /// Called on the starting thread with the result so far. Watching never changes the result.
    std::function<void(const Induction&)> observer;
};

/// The options of a forest that bear on a small tree: the split, the seed, the class weights and the least leaf. The
/// others are those of `base`.
ForestOptions smallTreeOptions(const ForestOptions& wanted, ForestOptions base = {});
/// A run as the source of a search under other options. Another share or rule for the held-out rows leaves its split
/// and its trees behind.
TrainedForest sourceFromRun(const TrainedForest& run, const ForestOptions& wanted, int threads = 0,
                            const JobControl& control = {});

/// Searches for one small tree on the source's training rows; the held-out rows are only scored. The source needs no
/// networks and, unless the goal is its forest, no trees either. Once CART is grown, a stopped search returns what it
/// has.
Induction induceTree(const TrainedForest& source, const InductionRequest& request, const JobControl& control = {});

} // namespace indt
