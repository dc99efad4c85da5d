#pragma once

#include "tree/row_counts.h"

namespace indt {

/// Gives a leaf the answer and the cover of its rows, of which there must be some. Without weights, classes count
/// alike.
void answerFromRows(Node& leaf, const RowCounts& rows, const Schema& schema, std::span<const double> classWeights = {});

/// A given tree, measured on rows, from which trimmed or relabelled trees can be cut. Its splits never change.
class Refitter {
public:
    /// Tree and schema must outlive the refitter.
    Refitter(const Tree& tree, const LabelledRows& data);

    struct Result {
        Tree tree;
        double error = 0; ///< wrong rows, or the squared error
    };

    /// Without the branches that no row reaches.
    Tree trimmed() const;
    /// The same, with each leaf's answer taken from its rows.
    Result relabelled() const;

private:
    /// The first node at or below this one that parts its rows, or else their leaf.
    const Node& effective(const Node& node) const;
    double errorOf(const Node& node) const;
    Tree cut(bool relabel) const;

    const Tree& tree_;
    const Schema& schema_;
    std::vector<RowCounts> counts_;
};

} // namespace indt
