#include "siren/gauss_newton.h"

#include "siren/vectors.h"

namespace indt::siren {
namespace {

constexpr int mostSteps = 40;
constexpr int mostProducts = 150;

/// Solves A·x = b for A = curvature + damping and b = −gradient, far enough for the loss to fall a hundredfold.
/// The letters are those of Nocedal and Wright's algorithm 5.2, with r = b − A·x.
Floats conjugateGradients(const Floats& weights, const Floats& gradient, double loss, double damping,
                          const LeastSquares& problem, const JobControl& control) {
    Floats x(weights.size());
    Floats r(weights.size());
    Floats ap(weights.size());
    addScaled(r, gradient, -1);
    Floats p = r;
    double rr = dot(r, r);
    double expectedLoss = loss;
    for (int k = 0; k < mostProducts && expectedLoss > 0.01 * loss && !control.stopRequested(); ++k) {
        std::fill(ap.begin(), ap.end(), 0.0F);
        problem.curvature(weights, p, ap);
        addScaled(ap, p, damping);
        const double pap = dot(p, ap);
        if (!(pap > 0))
            break;
        const double alpha = rr / pap;
        addScaled(x, p, alpha);
        addScaled(r, ap, -alpha);
        const double fall = 0.5 * rr * rr / pap;
        expectedLoss -= fall;
        if (fall < 1e-4 * (loss - expectedLoss))
            break;
        const double nextRr = dot(r, r);
        const auto beta = static_cast<float>(nextRr / rr);
        for (std::size_t i = 0; i < p.size(); ++i)
            p[i] = r[i] + beta * p[i];
        rr = nextRr;
    }
    return x;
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
