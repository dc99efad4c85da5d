#pragma once

#include "implicit/tree_task.h"

namespace indt {

/// One initialisation, and the rates of the gradient steps that lead from it to a tree.
struct MetaModel {
    NetworkSet start;
    PerHead<siren::Floats> rates; ///< one per weight; all alike under `Rates::Scalar`
    Rates kind = Rates::PerWeight;
    int steps = 3;
};

/// One set of networks for all trees. A tree's code shifts the input of both sine layers.
struct SharedModel {
    static constexpr std::size_t codeSize = 32;

    NetworkSet networks;
    /// Per network, a row for each number of the code: its shift of the first layer, then of the second.
    PerHead<siren::Floats> modulations;
    siren::Floats codes; ///< a row per tree

    std::size_t size() const { return codes.size() / codeSize; }
    std::span<const float> codeOf(std::size_t tree) const { return {&codes[tree * codeSize], codeSize}; }
    /// Ordinary networks, with the code's shifts folded into their biases.
    NetworkSet networksFor(std::span<const float> code) const;
};

/// Adds the code's shifts to the biases in a buffer of weights.
void addShifts(const siren::Shape& shape, const float* modulation, std::span<const float> code, float* weights);

/// The networks that store a forest, by any method.
struct ImplicitForest {
    NetworkSpec spec;
    std::vector<std::shared_ptr<const NetworkSet>> trees; ///< empty for a shared model
    std::optional<MetaModel> meta;
    std::optional<SharedModel> shared;

    std::size_t size() const { return shared ? shared->size() : trees.size(); }
    /// The schema must outlive the codec.
    Codec codec(const Schema& schema) const { return {schema, spec}; }
    std::shared_ptr<const NetworkSet> networksOf(std::size_t tree) const;
    /// Every stored number.
    std::size_t parameters() const;
    std::size_t bytes() const;
};

/// `firstLimit` is as for `siren::randomNetwork`.
NetworkSet randomNetworks(const Codec& codec, Random random, double firstLimit = 0);
/// Buffers of zeros, each the size of its network.
PerHead<siren::Floats> zerosLike(const NetworkSet& networks);

} // namespace indt
