#pragma once

#include "data/round_thresholds.h"
#include "induction/problem.h"

#include <mutex>

namespace indt {

/// A test at a node. Its gain is the share of the node's loss that it removes by itself, as a split into two leaves.
struct RatedTest {
    Condition condition;
    double gain = 0;
    std::size_t yesRows = 0;
};

/// One way to part a node's rows by a number.
struct CutGain {
    double cut = 0; ///< on the grid
    Gap gap;
    double gain = 0;
};

/// Says what could be tested at a node of a tree, by the search's own loss and least leaf, and from the problem's rows
/// alone. Threads may share it. Rows are numbered as in a `TrainingSet`.
class Advisor {
public:
    explicit Advisor(Problem problem) : problem_(std::move(problem)) {}

    const Problem& problem() const { return problem_; }
    Rows rowsAt(const Splits& splits, NodeIndex node) const;

    RatedTest rated(const Condition& condition, const Rows& rows) const;
    /// The best test of each of the best columns, the best first.
    std::vector<RatedTest> bestTests(const Rows& rows, std::size_t most, const JobControl& control = {}) const;
    /// Nothing if no test of the feature leaves enough rows on both sides.
    std::optional<RatedTest> bestTestOf(int feature, const Rows& rows) const;
    /// Every cut of a numeric feature that leaves enough rows on both sides, ascending.
    std::vector<CutGain> gainsAlong(int feature, bool missingLeft, const Rows& rows) const;
    /// The roundest number that parts the rows so.
    double thresholdAt(const CutGain& cut, int feature) const;

private:
    /// The rows are binned only once advice is asked for.
    const SearchSet& set() const;
    std::vector<Condition> candidatesOf(int feature, const Rows& rows) const;

    Problem problem_;
    mutable std::once_flag preparing_;
    mutable std::optional<PreparedProblem> prepared_;
};

} // namespace indt
