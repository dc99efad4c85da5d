#pragma once

#include "importing/imported_model.h"
#include "importing/onnx_values.h"

namespace indt {

/// What a leaf adds to one of the ensemble's outputs.
struct LeafWeight {
    std::int64_t output = 0;
    double weight = 0;
};

/// The parts of a tree that depend on what the ensemble is for.
struct NodeFiller {
    /// `listed` takes the node for a "≤". If it is a chain of "=" instead, `equalTo` has the values that pass.
    std::function<Test(const Test& listed, std::span<const double> equalTo)> split;
    std::function<void(Node& leaf, std::span<const LeafWeight> weights, std::size_t trees)> leaf;
};

/// Builds trees from an ensemble's flat lists, checking ids, lengths, cycles and depth. `prefix` is "class" or
/// "target".
Forest readTrees(const Attributes& attributes, const std::string& prefix, const NodeFiller& fill);

} // namespace indt
