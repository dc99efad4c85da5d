#pragma once

#include "induction/inducer.h"

// Two choices are made by cross-validation within the training rows: the number of leaves, and whether to teach.
namespace indt {

/// The training rows, dealt into folds.
struct InnerFolds {
    int count = 0;
    std::vector<int> ofRow;             ///< for each row of the data
    bool inTime = false;                ///< a fold then learns only from those before it, which begin at −1
    std::shared_ptr<const Rows> blocks; ///< as in `RowSplit`
};

struct TuningRequest {
    /// Ascending numbers of leaves to choose from. If there are several, the first is the least: 1, or what the
    /// pins need.
    std::vector<std::size_t> sizes;
    /// The numbers of taught rows to choose from: one, or 0 and another.
    std::vector<std::size_t> taughtRows;
    /// Of a summary. Otherwise each fold grows its own.
    Teacher model;
    bool choosesPairs = false; ///< each fold then chooses its own, which have not seen its held-out rows
    SearchOptions search;      ///< its depth, effort, proposals, seed and threads count
};

/// What the rows lose under trees of one size that did not learn from them, per unit of their weight.
struct SizeLoss {
    std::size_t leaves = 0;
    double loss = 0;
    double error = 0; ///< the standard error of its difference from the best size
};

struct Tuning {
    std::size_t leaves = 0;
    std::size_t taughtRows = 0;
    std::vector<SizeLoss> sizeLosses;
};

/// Taught rows are taken if the best size then loses less, or for values about as much while the teacher clearly beats
/// it. The size is the smallest that does about as well as the best, and is one leaf unless a tree clearly tells
/// something.
Tuning tune(const Problem& problem, const InnerFolds& folds, const TuningRequest& request, const JobControl& control);

} // namespace indt
