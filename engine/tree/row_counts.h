#pragma once

#include "base/job_control.h"
#include "tree/tree.h"

namespace indt {

/// Rows with their known answers.
struct LabelledRows {
    const Schema& schema;
    const Matrix& features;
    std::span<const double> target;
    const Rows& rows;
    std::span<const double> weights; ///< like the target, for every row of the features; empty if each counts once
    std::span<const double> costs;   ///< of missing a row of each class; empty if none are given

    std::size_t labelOf(Row row) const { return static_cast<std::size_t>(target[row]); }
    double weightOf(Row row) const { return weights.empty() ? 1 : weights[row]; }
    double costOf(Row row) const { return labelOf(row) < costs.size() ? costs[labelOf(row)] : 1; }
    double totalWeight() const;
};

/// The rows that one tree sends through a node.
struct RowCounts {
    std::size_t rows = 0;
    double weight = 0;
    std::vector<double> byClass; ///< weights, as all below are weighted
    /// For regression. Targets are summed as distances from one of them, so that a mean keeps its digits however far
    /// it is from 0 or from the other nodes' means.
    double origin = 0;
    double offsetSum = 0;
    double squares = 0; ///< of the targets' distances from their mean

    void add(const LabelledRows& data, Row row);
    void add(const RowCounts& other);

    double meanTarget() const { return origin + offsetSum / weight; }
};

RowCounts countAll(const LabelledRows& data);
/// In the order of the tree's nodes.
std::vector<RowCounts> countRows(const Tree& tree, const LabelledRows& data, const JobControl& control = {});

/// "benign: 97%" for each class that occurs, the commonest first; or the one "mean 4.21 ± 0.35", with the standard
/// deviation in the target's units. Nothing without rows.
std::vector<std::string> describeTargets(const Schema& schema, const RowCounts& counts);
/// "212 rows (benign: 97%, malignant: 3%)", with at most ten classes.
std::string describeCounts(const Schema& schema, const RowCounts& counts, std::string_view noun = "row");

} // namespace indt
