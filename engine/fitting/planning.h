#pragma once

#include "implicit/network_spec.h"
#include "tree/tree.h"

namespace indt {

/// The networks that will hold a forest.
struct NetworkPlan {
    NetworkSpec spec;
    std::vector<std::size_t> pages; ///< per tree
};

/// Throws if the forest is past a limit, or its fit would not find room in memory.
NetworkPlan planNetworks(std::span<const Tree> forest, const Schema& schema, const FitOptions& options);

/// How many pages of this spec a tree fills.
std::size_t pagesFor(const Tree& tree, const Schema& schema, const NetworkSpec& spec);

/// Throws as `planNetworks` would for a forest of so many trees like this one.
void requireFittable(const Tree& tree, std::size_t trees, const Schema& schema, const FitOptions& options);

} // namespace indt
