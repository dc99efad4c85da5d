#pragma once

#include "siren/network.h"

#include <string>

// The kernels that training and decoding run on, compiled for every SIMD target and chosen at run time. Float buffers
// of weights, gradients and directions hold `Shape::size()` floats and are aligned as `Floats` are.
namespace indt::siren {

/// One thread's scratch memory. It grows to the largest network it has served, and then allocates no more.
struct Workspace {
    Floats scratch;
    Floats tangent;
};

struct Pass {
    const Shape& shape;
    const float* weights;
    const Batch& batch;
    Workspace& workspace;
};

/// Returns the loss. Adds its gradient to `gradient`, and writes count × padded(outputs) `outputs`, where not null.
float backpropagate(const Pass& pass, float* gradient, float* outputs = nullptr);

/// Gauss-Newton leaves out the network's own second derivatives, which makes it positive semi-definite.
enum class Curvature { Hessian, GaussNewton };

/// Adds the product of the loss's curvature and `direction` to `product`.
void addCurvatureProduct(const Pass& pass, Curvature curvature, const float* direction, float* product);

/// Which of a network's numbers may move.
enum class Freedom { All, HiddenBiases };

/// Adds to `step` the shortest change that brings a network with one output to its targets, to first order. `damping`
/// is relative to the diagonal. Time grows with the cube of the samples. False if the damping is too small for floats.
bool addTangentStep(const Pass& pass, Freedom freedom, float damping, float* step);

/// A row of outputs for each row of inputs. Every target gives the same bits.
Doubles forwardInDouble(const Shape& shape, const Doubles& weights, std::span<const float> inputs);

struct AdamStep {
    float rate;        ///< with the first moment's bias corrected
    float secondScale; ///< corrects the second moment's bias
    float firstDecay;
    float secondDecay;
};

/// Updates weights and moments, and clears the gradient. The size is a multiple of `lanes`.
void applyAdam(const AdamStep& step, std::span<float> weights, float* gradient, float* first, float* second);

/// The SIMD targets that both this build and this CPU have, best first.
std::vector<std::string> simdTargets();
/// Pins the kernels to one of them, for tests and benchmarks. An empty name restores the best.
void useSimdTarget(const std::string& name);

} // namespace indt::siren
