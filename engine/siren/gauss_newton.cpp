#include "siren/gauss_newton.h"

#include "siren/adam.h"

namespace indt::siren {
namespace {

constexpr int mostSteps = 40;
constexpr int mostProducts = 150;

/// Solves (curvature + damping) · step = −gradient, far enough for the loss to fall a hundredfold.
Floats conjugateGradients(const Floats& weights, const Floats& gradient, double loss, double damping,
                          const LeastSquares& problem, const JobControl& control) {
    Floats step(weights.size());
    Floats residual(weights.size());
    Floats product(weights.size());
    addScaled(residual, gradient, -1);
    Floats direction = residual;
    double norm = dot(residual, residual);
    double expectedLoss = loss;
    for (int round = 0; round < mostProducts && expectedLoss > 0.01 * loss && !control.stopRequested(); ++round) {
        std::fill(product.begin(), product.end(), 0.0F);
        problem.curvature(weights, direction, product);
        addScaled(product, direction, damping);
        const double bend = dot(direction, product);
        if (!(bend > 0))
            break;
        addScaled(step, direction, norm / bend);
        addScaled(residual, product, -norm / bend);
        const double fall = 0.5 * norm * norm / bend;
        expectedLoss -= fall;
        if (fall < 1e-4 * (loss - expectedLoss))
            break;
        const double nextNorm = dot(residual, residual);
        const auto carried = static_cast<float>(nextNorm / norm);
        for (std::size_t i = 0; i < direction.size(); ++i)
            direction[i] = residual[i] + carried * direction[i];
        norm = nextNorm;
    }
    return step;
}

} // namespace

bool solveByGaussNewton(Floats& weights, const LeastSquares& problem, const JobControl& control) {
    Floats gradient(weights.size());
    LeastSquares::Evaluation current = problem.evaluate(weights, gradient);
    double damping = 10 * current.loss;
    for (int round = 0, stalls = 0; round < mostSteps && stalls < 4 && !current.goodEnough; ++round) {
        Floats trial = conjugateGradients(weights, gradient, current.loss, damping, problem, control);
        if (control.stopRequested())
            break;
        addScaled(trial, weights, 1);
        Floats trialGradient(weights.size());
        const LeastSquares::Evaluation tried = problem.evaluate(trial, trialGradient);
        const double ratio = tried.loss / current.loss;
        stalls = ratio < 0.9 ? 0 : stalls + 1;
        if (ratio < 1 || tried.goodEnough) {
            damping *= std::min(ratio, 0.5);
            weights = std::move(trial);
            gradient = std::move(trialGradient);
            current = tried;
        } else {
            damping *= 10;
        }
    }
    return current.goodEnough;
}

} // namespace indt::siren
