#pragma once

#include "induction/search_set.h"

// From sketches to trees and back. A tree names a set of categories by its place in the schema, so trees with sets come
// with a schema of their own.
namespace indt {

/// A tree, and the schema that lists its sets of categories.
struct OwnTree {
    Tree tree;
    std::shared_ptr<const Schema> schema;
};

/// The trees, and a schema for them all: the given one itself, unless they test sets. Leaves hold classes or values.
std::pair<Forest, std::shared_ptr<const Schema>> treesOf(std::span<const Sketch> sketches,
                                                         const std::shared_ptr<const Schema>& searched);
OwnTree treeOf(const Sketch& sketch, const std::shared_ptr<const Schema>& searched);

/// The tests alone, of a tree with the schema `own`. A threshold that is not on the grid moves up to the next cut, and
/// a split on a column that the set cannot test becomes a leaf.
Sketch sketchOf(const Tree& tree, const Schema& own, const SearchSet& set);

} // namespace indt
