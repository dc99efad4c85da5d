#pragma once

#include "formats/safetensors.h"
#include "implicit/implicit_forest.h"

namespace indt {

/// All the networks, or those of one tree under its own number. The model must outlive the tensors.
void putNetworks(Tensors& file, const ImplicitForest& model, std::optional<std::size_t> onlyTree = {});

/// Throws `Malformed` unless the file has networks of these options for this many trees of this depth.
ImplicitForest getNetworks(const Tensors& file, const Schema& schema, const FitOptions& options, std::size_t trees,
                           int depth);

} // namespace indt
