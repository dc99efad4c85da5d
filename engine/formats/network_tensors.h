#pragma once

#include "formats/safetensors.h"
#include "implicit/implicit_forest.h"

namespace indt {

/// The networks of `count` trees from `first`, which the file numbers from `firstNumber`.
struct TreeRange {
    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t firstNumber = 1;
};

/// The model must outlive the tensors.
void putNetworks(Tensors& file, const ImplicitForest& model, TreeRange trees);

/// Throws `Malformed` unless the file has networks of these options for this forest.
ImplicitForest getNetworks(const Tensors& file, const Schema& schema, const FitOptions& options, const Forest& forest);

} // namespace indt
