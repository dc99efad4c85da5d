#pragma once

#include "compare/scores.h"
#include "induction/advisor.h"
#include "induction/tuning.h"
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
    Standing standing;
};

struct Induction {
    /// As a tree's own, but without any sets of categories.
    std::shared_ptr<const TrainedForest> basis;
    Goal goal = Goal::Target;
    InductionOptions options;
    std::vector<SmallTree> trees; ///< any edited one, the best, and a few that really differ and do about as well
    TreeSize size;                ///< as given or chosen
    std::size_t minLeaf = 1;
    SmallTree cart;
    Scores constant; ///< on the held-out rows
    std::size_t forestTrees = 0;
    Scores forest;
    Values forestAnswers; ///< for a summary, per row of the data
    std::size_t taughtRows = 0;
    std::vector<SizeLoss> sizeLosses;       ///< if cross-validation chose the size
    std::shared_ptr<const Advisor> advisor; ///< which has the problem that was searched
    bool finished = false;
    bool stopped = false;
    double seconds = 0;

    /// Whether the search weighed every class alike, and so aimed at balanced accuracy.
    bool isBalanced() const {
        return goal == Goal::Target && basis->options.balanceClasses && basis->schema.task == Task::Classification;
    }
    /// A run of one of these trees, to be saved, exported or fitted like any other. Its record keeps the others.
    Run runOf(const SmallTree& small) const;
    /// The tree with these splits, answered from the training rows.
    SmallTree treeWith(const Splits& splits) const;
    /// The tree must have the schema of `own`.
    SmallTree measure(const Tree& tree, const std::shared_ptr<const TrainedForest>& own) const;
    SmallTree measure(const OwnTree& own) const;
};

struct InductionRequest {
    Goal goal = Goal::Target;
    InductionOptions options;
    std::uint64_t seed = 0;
    int threads = 0;
    bool treeIsKnown = false; ///< the source is a small tree, which is only measured in place of the search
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

/// Cross-validates the usual sizes and the search's own, as a search that is given no size does.
std::vector<SizeLoss> sizeLossesOf(const Induction& found, int threads = 0, const JobControl& control = {});
/// With CART grown again to as many leaves as that tree has, if it was edited. So the two are still of one size.
Induction withCartFor(Induction found, std::size_t tree, int threads = 0, const JobControl& control = {});

} // namespace indt
