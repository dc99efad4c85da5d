#pragma once

#include <array>
#include <cstddef>
#include <optional>

namespace indt {

enum class Method { Single, Meta, Shared };
enum class Recipe { Exact, Paper };
enum class Rates { PerWeight, Scalar };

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

    bool operator==(const FitOptions&) const = default;
};

} // namespace indt
