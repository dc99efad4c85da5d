#pragma once

#include "tree/tree.h"

namespace indt {

/// Under soft voting a later class wins only by more than this mean probability, so that rounding breaks no ties.
constexpr double softTieMargin = 1e-7;

/// Trees, and the one statement of how their leaves become an answer, which prediction and every export follow.
/// A row has a total per class, or one for a value. Each begins at `start`, takes what the row's leaves add in the
/// order of the trees, is divided by `divisor`, and goes through the link. The class is that of the highest total,
/// unless the one tree's leaf states it. The trees and the schema must outlive it.
class Ensemble {
public:
    /// `first` is the first tree's place in its forest, which says what it adds to in a boosted model.
    Ensemble(std::span<const Tree> trees, const Schema& schema, std::size_t first = 0);

    std::span<const Tree> trees() const { return trees_; }
    const Schema& schema() const { return schema_; }

    const std::vector<double>& start() const { return start_; }
    std::size_t width() const { return start_.size(); }
    double divisor() const { return schema_.boosting ? 1 : static_cast<double>(trees_.size()); }
    Link link() const { return schema_.boosting ? schema_.boosting->link : Link::Identity; }
    /// By how much a later class's divided total must lead to win.
    double tieMargin() const { return schema_.boosting ? 0 : softTieMargin; }
    /// The total to which a tree adds, if its leaves hold values.
    std::size_t totalOf(std::size_t tree) const { return treeClasses_.empty() ? 0 : treeClasses_[tree]; }

    /// With `times` -1 it takes the leaf back.
    void add(std::size_t tree, const Node& leaf, std::span<double> totals, double times = 1) const {
        switch (leafKind_) {
        case LeafKind::Value: totals[totalOf(tree)] += times * leaf.value; break;
        case LeafKind::Class: totals[leaf.label()] += times; break;
        case LeafKind::Probabilities:
        case LeafKind::ClassAndProbabilities:
            for (const Share& share : leaf.shares)
                totals[share.label] += times * share.probability;
        }
    }
    /// For many rows, whose totals follow one another. `leaves` has the position of each row's.
    void add(std::size_t tree, std::span<const std::uint32_t> leaves, std::span<double> totals) const;
    /// The totals of so many rows, before any tree.
    std::vector<double> startFor(std::size_t rows) const;
    /// What a leaf adds to one total.
    double addend(std::size_t tree, const Node& leaf, std::size_t total) const;

    std::size_t classOf(std::span<const double> totals, const Node& lastLeaf) const;
    /// Returns the class number or the value, and leaves the probabilities in place of the totals.
    double finish(std::span<double> totals, const Node& lastLeaf) const;

    /// What it predicts, as in "the mean of its trees' values".
    std::string description() const;

private:
    std::span<const Tree> trees_;
    const Schema& schema_;
    LeafKind leafKind_;
    std::vector<double> start_;
    std::span<const std::uint32_t> treeClasses_;
};

/// Turns scores into probabilities.
void applySoftmax(std::span<double> scores);
/// The first of the largest.
std::size_t likeliestClass(std::span<const double> shares, double margin = 0);
/// The answer of least expected cost, where missing a row of each class has a cost. Without costs, the likeliest.
std::size_t cheapestClass(std::span<const double> shares, std::span<const double> costs);

} // namespace indt
