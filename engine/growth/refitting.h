#pragma once

#include "tree/tree.h"

namespace indt {

/// A given tree, measured on rows, from which trimmed or relabelled trees can be cut. Its splits never change.
class Refitter {
public:
    /// `target` has a value for every row of `features`. Tree and schema must outlive the refitter.
    Refitter(const Tree& tree, const Schema& schema, const Matrix& features, std::span<const double> target,
             const Rows& rows);

    struct Result {
        Tree tree;
        double error = 0; ///< wrong rows, or the squared error
    };

    /// Without the branches that no row reaches.
    Tree trimmed() const;
    /// The same, with each leaf's answer taken from its rows.
    Result relabelled() const;

private:
    struct Tally {
        double rows = 0;
        double squares = 0;
        std::vector<double> sums; ///< per class, or the one sum of the targets about their mean
    };

    /// The first node at or below this one that parts its rows, or else their leaf.
    const Node& effective(const Node& node) const;
    double errorOf(const Node& node) const;
    Node leafFor(const Node& node) const;
    Tree cut(bool relabel) const;

    const Tree& tree_;
    const Schema& schema_;
    std::vector<Tally> tallies_;
};

} // namespace indt
