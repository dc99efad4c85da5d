#pragma once

#include "base/job_control.h"
#include "siren/network.h"

namespace indt::siren {

/// A squared-error loss over one buffer of weights. Both functions add to a buffer that arrives cleared.
struct LeastSquares {
    struct Evaluation {
        double loss = 0;
        bool goodEnough = false;
    };

    std::function<Evaluation(const Floats& weights, Floats& gradient)> evaluate;
    /// The Gauss-Newton matrix times a direction.
    std::function<void(const Floats& weights, const Floats& direction, Floats& product)> curvature;
};

/// Damped Gauss-Newton steps on all weights, until they are good enough or stop improving. Each step is found by
/// conjugate gradients from products alone, so time and memory grow in step with the samples, not their square.
/// The weights never get worse. Returns whether they are good enough.
bool solveByGaussNewton(Floats& weights, const LeastSquares& problem, const JobControl& control);

} // namespace indt::siren
