#include "fitting/solve.h"

#include "siren/reference.h"
#include "siren/vectors.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t mostLinearSamples = 256; // the time grows with their cube
/// Up to here a step from the samples' own matrix is quicker than conjugate gradients, and short enough for Stop.
constexpr std::size_t mostTangentSamples = 2'048;

/// Scales each output's weights and bias, so that its weights are twice as long as the longest were.
siren::Floats withStrongerOutputs(siren::Floats weights, const siren::Shape& shape) {
    const auto row = [&](std::size_t output) {
        return std::span(weights).subspan(shape.w3() + output * shape.stride(), shape.stride());
    };
    std::vector<double> lengths(shape.outputs);
    for (std::size_t output = 0; output < shape.outputs; ++output)
        lengths[output] = std::sqrt(siren::dot(row(output), row(output)));
    const double wanted = 2 * std::ranges::max(lengths);
    for (std::size_t output = 0; output < shape.outputs; ++output) {
        const auto factor = static_cast<float>(lengths[output] > 0 ? wanted / lengths[output] : 1);
        for (float& weight : row(output))
            weight *= factor;
        weights[shape.b3() + output] *= factor;
    }
    return weights;
}

/// Levenberg-Marquardt. The damping falls with the loss, so that the last steps square the error.
void solveByTangents(Head head, siren::Network& network, const PageTask& task, siren::Freedom freedom,
                     PassBuffers& buffers, const JobControl& control) {
    constexpr int mostSteps = 40;
    constexpr int mostStalls = 6;
    constexpr float leastDamping = 1e-6F;
    const siren::Batch& batch = task.batch(head);
    const auto lossOf = [&](const siren::Floats& weights) {
        return task.run(head, network.shape, weights.data(), buffers, nullptr) / batch.weight;
    };
    float loss = lossOf(network.weights);
    bool clear = task.isClear(head, buffers);
    float caution = 1;
    for (int round = 0, stalls = 0; round < mostSteps && stalls < mostStalls && !clear && !control.stopRequested();
         ++round) {
        siren::Floats trial(network.weights.size());
        const bool found = siren::addTangentStep({network.shape, network.weights.data(), batch, buffers.workspace},
                                                 freedom, caution * (loss / 10 + leastDamping), trial.data());
        siren::addScaled(trial, network.weights, 1);
        const float trialLoss = lossOf(trial);
        clear = task.isClear(head, buffers);
        stalls = trialLoss < 0.9F * loss ? 0 : stalls + 1;
        if (clear || (found && trialLoss < loss)) {
            network.weights = std::move(trial);
            loss = trialLoss;
            caution = std::max(1.0F, caution / 2);
        } else {
            caution *= 8;
        }
    }
}

/// With about as many samples as units, least squares can need weights so large that floats no longer hold the words.
/// Steps on all the weights do better from where the network was.
void solveLinearly(Head head, siren::Network& network, const PageTask& task, PassBuffers& buffers) {
    siren::Network solved = network;
    siren::reference::solveOutputLayer(solved, task.batch(head));
    if (solved.shape.outputs == 1 && !hasTameOutputLayer(solved.shape, solved.weights.data())) {
        task.run(head, solved.shape, solved.weights.data(), buffers, nullptr);
        if (!task.isClear(head, buffers))
            return;
    }
    network = std::move(solved);
}

void solveHead(Head head, siren::Network& network, const PageTask& task, siren::Freedom freedom, PassBuffers& buffers,
               const JobControl& control) {
    const siren::Batch& batch = task.batch(head);
    const bool allFree = freedom == siren::Freedom::All;
    const bool mustMeetTargets = batch.objective == siren::Objective::SquaredError;
    if (allFree && mustMeetTargets && batch.count <= std::min(network.shape.width + 1, mostLinearSamples))
        solveLinearly(head, network, task, buffers);
    if (!allFree || (network.shape.outputs == 1 && batch.count <= mostTangentSamples)) {
        solveByTangents(head, network, task, freedom, buffers, control);
        return;
    }
    const siren::LeastSquares problem{
        [&](const siren::Floats& weights, siren::Floats& gradient) {
            const float loss = task.run(head, network.shape, weights.data(), buffers, gradient.data());
            return siren::LeastSquares::Evaluation{loss, task.isClear(head, buffers)};
        },
        [&](const siren::Floats& weights, const siren::Floats& direction, siren::Floats& product) {
            siren::addCurvatureProduct({network.shape, weights.data(), batch, buffers.workspace},
                                       siren::Curvature::GaussNewton, direction.data(), product.data());
        }};
    solveAllWeights(network.weights, network.shape, problem, control);
}

} // namespace

void solveAllWeights(siren::Floats& weights, const siren::Shape& shape, const siren::LeastSquares& problem,
                     const JobControl& control) {
    if (siren::solveByGaussNewton(weights, problem, control) || shape.outputs == 1 || control.stopRequested())
        return;
    // A rare class's output weights shrink to nearly nothing, and then the hidden layers cannot move its probability.
    siren::Floats retry = withStrongerOutputs(weights, shape);
    if (siren::solveByGaussNewton(retry, problem, control))
        weights = std::move(retry);
}

void solveValues(NetworkSet& networks, const PageTask& task, siren::Freedom freedom, PassBuffers& buffers,
                 const JobControl& control) {
    // In one network, solving for thresholds moves the leaves' values a little, and back. Each round shrinks that.
    const bool joint = task.spec().networks == Networks::One;
    const int rounds = joint ? 20 : 1;
    std::vector<Head> valued;
    std::ranges::copy_if(heads, std::back_inserter(valued), [&](Head head) {
        const siren::Batch& batch = task.batch(head);
        return batch.objective != siren::Objective::CrossEntropy && batch.count > 0 && batch.weight > 0;
    });
    const auto isClear = [&](Head head) {
        task.run(head, networks[head].shape, networks[head].weights.data(), buffers, nullptr);
        return task.isClear(head, buffers);
    };
    for (int round = 0; round < rounds && (round == 0 || !control.stopRequested()); ++round) {
        for (const Head head : valued) {
            solveHead(head, networks[head], task, freedom, buffers, control);
            if (joint)
                shareHiddenLayers(networks, head);
        }
        if (!joint || valued.size() < 2 || isClear(valued.front()) || !isClear(valued.back()))
            return;
    }
}

} // namespace indt
