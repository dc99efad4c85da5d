#pragma once

#include "siren/network.h"

#include <array>

/// The network's mathematics in double, written to be read. The solve uses it, and it is what the kernels are
/// tested against. Weights are laid out as `Shape` says.
namespace indt::siren::reference {

/// A row of outputs for each row of inputs.
Doubles forward(const Shape& shape, const Doubles& weights, std::span<const float> inputs);

/// What the two sine layers give for one row of inputs.
std::array<Doubles, 2> activations(const Shape& shape, const Doubles& weights, std::span<const float> inputs);

struct LossAndGradient {
    double loss = 0;
    Doubles gradient;
};

LossAndGradient gradient(const Shape& shape, const Doubles& weights, const Batch& batch);
/// The loss's Hessian times `direction`.
Doubles hessianProduct(const Shape& shape, const Doubles& weights, const Batch& batch, const Doubles& direction);

struct MetaGradient {
    double loss = 0;
    Doubles weights;
    std::vector<Doubles> rates;
};

/// The loss after a step of θ ← θ − α ⊙ ∇L with each α of `rates`, and its gradient through those steps.
MetaGradient metaGradient(const Shape& shape, const Doubles& weights, const std::vector<Doubles>& rates,
                          const Batch& batch);

/// Sets the output layer by least squares, changing it as little as possible. Meant for at most width + 1 samples.
void solveOutputLayer(Network& network, const Batch& batch);

} // namespace indt::siren::reference
