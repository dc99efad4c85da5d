#pragma once

#include "fitting/page_task.h"

namespace indt {

/// One shared network's passes over several trees. Its parameters are one buffer: the weights, then the modulation.
/// A tree's code only shifts the biases, so the ordinary kernels do the work, and the gradient of a tree's biases is
/// that of its shift.
class SharedPass {
public:
    SharedPass(Head head, siren::Shape shape);

    /// Starts a sum of gradients, or of Gauss-Newton products if there is a direction. Both must outlive the sum.
    void begin(const siren::Floats& parameters, const siren::Floats* direction = nullptr);
    /// Adds a tree, and returns its loss (0 for a product). Adds to `codeGradient` unless that is null.
    float add(const PageTask& task, std::span<const float> code, PassBuffers& buffers, float* codeGradient = nullptr);
    /// Adds `factor` times the sum to `total`.
    void finish(siren::Floats& total, double factor);

private:
    void shift(const siren::Floats& source, std::span<const float> code, siren::Floats& shifted) const;

    Head head_;
    siren::Shape shape_;
    const siren::Floats* parameters_ = nullptr;
    const siren::Floats* direction_ = nullptr;
    siren::Floats weights_;
    siren::Floats shiftedDirection_;
    siren::Floats sum_;
    siren::Floats treeBiases_; ///< the gradient of one tree's two biases
    siren::Floats allBiases_;
};

} // namespace indt
