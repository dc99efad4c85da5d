#pragma once

#include "tree/tree.h"

namespace indt {

/// One value of a row that is turned while the others stay, with the features that follow it. Each of those is a
/// straight line in the value, so a tree's answer is a few exact steps. Categories stand at their numbers.
class Dial {
public:
    /// Pairs that hold the feature follow it. The schema and the rows must outlive the dial.
    Dial(const Schema& schema, const Matrix& features, std::size_t feature);
    /// A column of the data. Under a rotation, every component follows it.
    static Dial ofInput(const Schema& schema, const Matrix& features, const Matrix& inputs, std::size_t column);

    bool moves(std::size_t feature) const { return slopes_[feature] != 0; }

    /// Calls `visit(above, leaf)` for each stretch of the values above `low` and up to `high`, in ascending order. A
    /// stretch holds the values above `above`, up to where the next begins.
    template <class Visit>
    void sweep(const Tree& tree, Row row, double low, double high, const Visit& visit) const {
        for (const double marker : markers_) { // each is a stretch of its own, where the cell counts as missing
            if (marker <= low || marker > high)
                continue;
            const double below = std::nextafter(marker, -infinity);
            if (below > low)
                descend(tree, tree.nodes().data(), row, low, below, visit);
            visit(below, leafIfMissing(tree, row));
            if (marker == high)
                return;
            low = marker;
        }
        descend(tree, tree.nodes().data(), row, low, high, visit);
    }

    const Node& leafIfMissing(const Tree& tree, Row row) const;

private:
    void letPairsFollow();
    /// The feature where the dial is at 0.
    double offsetOf(std::size_t feature, Row row) const;

    template <class Visit>
    void descend(const Tree& tree, const Node* node, Row row, double low, double high, const Visit& visit) const {
        while (!node->isLeaf()) {
            const auto feature = static_cast<std::size_t>(node->test.feature());
            const Feature& column = schema_.features[feature];
            const Node* left = &tree.nodes()[node->left];
            if (moves(feature) && column.kind == ColumnKind::Categorical) {
                const Test& test = node->test;
                bool passes = test.passes(low + 0.5, column);
                for (auto category = static_cast<int>(low + 1.5); category < high; ++category)
                    if (test.passes(category, column) != passes) {
                        descend(tree, passes ? left : left + 1, row, low, category - 0.5, visit);
                        low = category - 0.5;
                        passes = !passes;
                    }
                node = passes ? left : left + 1;
                continue;
            }
            const double offset = moves(feature) ? offsetOf(feature, row) : features_.at(row, feature);
            if (!moves(feature) || !std::isfinite(offset)) {
                node = node->test.passes(offset, column) ? left : left + 1;
                continue;
            }
            const double step = (node->test.cut() - offset) / slopes_[feature];
            const Node* below = slopes_[feature] > 0 ? left : left + 1;
            const Node* above = slopes_[feature] > 0 ? left + 1 : left;
            if (step > low && step < high) {
                descend(tree, below, row, low, step, visit);
                low = step;
            }
            node = step >= high ? below : above;
        }
        visit(low, *node);
    }

    const Schema& schema_;
    const Matrix& features_;
    std::size_t turned_;
    std::vector<double> slopes_;
    std::vector<double> markers_; ///< ascending numbers that the model takes for a missing value
    Values rotatedInput_;         ///< null unless components follow the dial
    double inputMean_ = 0;
};

} // namespace indt
