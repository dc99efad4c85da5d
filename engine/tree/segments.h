#pragma once

#include "tree/tree.h"

// A segment is the rows of one leaf, described by one condition for each column on the way to it.
namespace indt {

struct SegmentStyle {
    /// The digits of a threshold.
    std::function<int(const Test&)> digitsOf;
    /// A longer list of categories is cut short, and says how many it has. 0 for no limit.
    std::size_t mostCategories = 0;
};

/// "30 < age ≤ 45 and (plan is in {basic, plus} or is missing)". Empty for the root.
std::string describeSegment(const Schema& schema, const Tree& tree, NodeIndex index, const SegmentStyle& style);

/// The leaves by falling probability of the class of interest, or by falling value. Classes without such a one go by
/// their answers, and then by the falling probability of those.
std::vector<const Node*> leavesByRisk(const Schema& schema, const Tree& tree, std::optional<std::size_t> positive);

} // namespace indt
