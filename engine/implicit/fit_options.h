#pragma once

#include "siren/network.h"

#include <array>
#include <cstddef>
#include <optional>

namespace indt {

enum class Method { Single, Meta, Shared };
enum class Recipe { Exact, Paper };
enum class Rates { PerWeight, Scalar };
enum class Coordinates { Binary, Path, Index, Poincare, Hyperbolic };
inline constexpr std::array coordinateNames{"binary", "path", "index", "poincare", "hyperbolic"};
/// One network has all three outputs on the same hidden layers.
enum class Networks { Three, One };

/// The three networks that store a tree.
enum Head : std::size_t { FeatureHead, ThresholdHead, LeafHead };
constexpr std::array heads{FeatureHead, ThresholdHead, LeafHead};
template <class T>
using PerHead = std::array<T, heads.size()>;
constexpr PerHead<const char*> headNames{"feature", "threshold", "leaf"};

struct FitOptions {
    Method method = Method::Single;
    Recipe recipe = Recipe::Exact;
    std::optional<int> epochs; ///< a ceiling; the paper's recipe runs them all
    std::optional<int> width;
    int steps = 3;
    Rates rates = Rates::PerWeight;
    PerHead<double> lossWeights{1, 1, 1};
    Coordinates coordinates = Coordinates::Binary;
    double omega = siren::usualOmega;
    /// Adam's first rate, which for a meta-model is the outer one. The rest of the schedule scales with it.
    std::optional<double> learningRate;
    Networks networks = Networks::Three;
    std::optional<std::uint64_t> seed; ///< by default the forest's
    int extraTrees = 0;                ///< grown like the forest's, for a meta-model to learn from

    /// Without what only another method reads.
    FitOptions applicable() const {
        const FitOptions usual;
        FitOptions options = *this;
        if (method != Method::Single)
            options.networks = usual.networks;
        if (method != Method::Meta) {
            options.steps = usual.steps;
            options.rates = usual.rates;
            options.extraTrees = usual.extraTrees;
        }
        return options;
    }
    /// Adam divides out the scale of a gradient, so a weight matters only where the losses move the same numbers.
    bool ignoresLossWeights() const { return method == Method::Single && networks == Networks::Three; }

    bool operator==(const FitOptions&) const = default;
};

} // namespace indt
