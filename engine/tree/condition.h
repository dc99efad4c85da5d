#pragma once

#include "tree/tree.h"

#include <map>

// A `Test` names a set of categories by its place in a schema, so it means something only beside that schema. A
// condition says the same by itself, and so can be pinned, edited and moved from one tree to another.
namespace indt {

struct Condition {
    enum class Kind { AtMost, InSet, IsPresent };

    int feature = 0;
    Kind kind = Kind::AtMost;
    double threshold = 0;
    CategorySet categories;
    bool missingLeft = false;

    bool passes(double cell) const;
    bool operator==(const Condition&) const = default;
};

/// A tree without its answers. Any child that is not listed is a leaf.
using Splits = std::map<NodeIndex, Condition>;

Condition conditionOf(const Test& test, const Schema& schema);
Splits splitsOf(const Tree& tree, const Schema& schema);

/// Gives the condition's threshold, or each of its categories, a cut of its own. The feature must have no sets.
void addToGrid(Feature& feature, const Condition& condition);
/// The schema, which must have no sets, with all that it needs to spell these conditions: their sets of categories,
/// and thresholds that its grids cannot reach. Nothing if it lacks none.
std::optional<Schema> schemaToSpell(std::span<const Condition> conditions, const Schema& schema);
std::optional<Schema> schemaToSpell(const Splits& splits, const Schema& schema);

/// These two need a schema that can spell the conditions. The leaves have no answers yet.
Test testOf(const Condition& condition, const Schema& schema);
Tree treeOf(const Splits& splits, const Schema& schema);

} // namespace indt
