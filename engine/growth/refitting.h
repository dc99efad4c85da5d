#pragma once

#include "tree/row_counts.h"

namespace indt {

/// A given tree, measured on rows, from which trimmed or relabelled trees can be cut. Its splits never change.
class Refitter {
public:
    /// Tree and schema must outlive the refitter.
    Refitter(const Tree& tree, const LabelledRows& data, std::size_t minLeaf = 1);

    struct Result {
        Tree tree;
        double error = 0; ///< wrong rows, or the squared error
    };

    /// Without the branches that too few rows reach.
    Tree trimmed() const;
    /// The same, with each leaf's answer taken from its rows.
    Result relabelled() const;

private:
    /// The first node at or below this one with enough rows on both sides, or else their leaf.
    const Node& effective(const Node& node) const;
    double errorOf(const Node& node) const;
    Tree cut(bool relabel) const;

    const Tree& tree_;
    const Schema& schema_;
    std::size_t minLeaf_;
    std::vector<RowCounts> counts_;
};

} // namespace indt
