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
};

/// The rows that one tree sends through a node.
struct Traffic {
    std::size_t rows = 0;
    std::vector<std::uint32_t> byClass;
    double offsetSum = 0; ///< for regression: of the targets' distances from their overall mean, which keeps digits
    double squares = 0;   ///< and of their squared distances from their own mean

    void add(const Schema& schema, double target);
    void add(const Traffic& other);

    double meanTarget(const Schema& schema) const {
        return schema.targetSpread.mean + offsetSum / static_cast<double>(rows);
    }
};

/// In the order of the tree's nodes.
std::vector<Traffic> nodeTraffic(const Tree& tree, const LabelledRows& data, const JobControl& control = {});

/// "benign: 97%" for each class that occurs, the commonest first; or the one "mean 4.21 ± 0.35", with the standard
/// deviation in the target's units. Nothing without rows.
std::vector<std::string> describeTargets(const Schema& schema, const Traffic& traffic);
/// "212 rows (benign: 97%, malignant: 3%)", with at most ten classes.
std::string describeTraffic(const Schema& schema, const Traffic& traffic, std::string_view noun = "row");

} // namespace indt
