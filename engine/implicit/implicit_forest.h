#pragma once

#include "implicit/codec.h"
#include "siren/meta_gradient.h"

namespace indt {

/// One page: the three networks that hold a small tree, or a part of a large one.
using NetworkSet = PerHead<siren::Network>;
/// A tree's networks.
using Pages = std::vector<NetworkSet>;

/// Makes the three networks one: all get the hidden layers of this one. They must have the same inputs.
void shareHiddenLayers(NetworkSet& networks, Head from);

/// One initialisation, and the rates of the gradient steps that lead from it to a tree.
struct MetaModel {
    NetworkSet start;
    /// A rate per weight, either for each step or once for all steps. They are all alike under `Rates::Scalar`.
    PerHead<std::vector<siren::Floats>> rates;
    Rates kind = Rates::PerWeight;
    int steps = 3;
    siren::InnerLoss loss = siren::InnerLoss::Mean;

    siren::InnerSteps stepsOf(Head head, int count) const { return {rates[head], count, loss}; }
};

using Code = std::vector<float>;

/// One set of networks for all trees. A tree's code shifts the input of both sine layers.
///
/// A small forest has a short code per tree, which the modulations turn into shifts. That cannot hold many values, so
/// in a large forest every tree has the same number of pages, and its code is each page's shifts themselves.
struct SharedModel {
    static constexpr std::size_t shortCode = 32;

    NetworkSet networks;
    /// Per network, a row for each number of a short code: its shift of the first layer, then of the second.
    PerHead<siren::Floats> modulations;
    std::size_t pages = 1;
    std::vector<std::shared_ptr<const Code>> codes; ///< per tree; null where a stopped fit did not reach it

    bool hasShortCodes() const { return !modulations[FeatureHead].empty(); }
    std::size_t codeSize() const;
    /// Zeros for a tree that has none.
    Code codeOf(std::size_t tree) const { return codes[tree] ? *codes[tree] : Code(codeSize()); }
    /// Ordinary networks, with the code's shifts folded into their biases.
    Pages networksFor(const Code& code) const;
    NetworkSet pageFor(const Code& code, std::size_t page) const;
    /// The long code of pages that differ from `networks` in their hidden biases alone.
    Code codeFor(const Pages& shifted) const;
};

/// Adds a short code's shifts to the biases in a buffer of weights.
void addShifts(const siren::Shape& shape, const float* modulation, std::span<const float> code, float* weights);

/// The networks that store a forest, by any method.
struct ImplicitForest {
    NetworkSpec spec;
    /// Empty for a shared model. Null for a tree that a stopped fit did not reach.
    std::vector<std::shared_ptr<const Pages>> trees;
    std::optional<MetaModel> meta;
    std::optional<SharedModel> shared;

    /// The schema must outlive the codec.
    Codec codec(const Schema& schema) const { return {schema, spec}; }
    std::size_t size() const { return shared ? shared->codes.size() : trees.size(); }
    /// 0, and null, for a tree without networks.
    std::size_t pagesOf(std::size_t tree) const;
    std::shared_ptr<const Pages> networksOf(std::size_t tree) const;
    /// Of all trees together.
    std::size_t pages() const;
    /// Every stored number, but for the copies of one network's hidden layers.
    std::size_t parameters() const;
    /// About what it takes in memory.
    std::size_t bytes() const;
};

NetworkSet randomNetworks(const Codec& codec, Random random);
/// Buffers of zeros, each the size of its network.
PerHead<siren::Floats> zerosLike(const NetworkSet& networks);

} // namespace indt
