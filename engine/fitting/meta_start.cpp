#include "fitting/meta_start.h"

#include <algorithm>

// Why three steps can hold a page that was never seen. If the output weights are large, a step moves the hidden weights
// only a little, and the network is nearly linear in them. Different nodes then have nearly perpendicular gradients,
// so a step of the right size sets each node's outputs, and disturbs the others by about √(outputs / hidden weights).
// Each further step shrinks the error by that factor again. With SIREN's own small output weights the first step
// scrambles the phases instead, and a meta-model spends thousands of epochs on leaving that state.
namespace indt {
namespace {

constexpr float lowestRate = 1e-8F;

bool choosesClass(const Codec& codec, Head head) {
    return codec.objective(head) == siren::Objective::CrossEntropy;
}

/// The loss on a page after so many steps with these rates.
float lossAfterSteps(const MetaModel& meta, Head head, const siren::Floats& rates, int steps, const PageTask& task,
                     const JobControl& control) {
    control.throwIfStopped();
    const siren::Network& network = meta.start[head];
    PassBuffers buffers;
    siren::InnerLoop loop;
    const siren::Pass start{network.shape, network.weights.data(), task.batch(head), buffers.workspace};
    return task.run(head, network.shape, loop.descend(start, {{&rates, 1}, steps, meta.loss}).data(), buffers, nullptr);
}

/// The paper's rate, scaled down for a heavy loss weight, and halved until the steps lower the page's loss.
siren::Floats paperRates(const MetaModel& meta, Head head, const PageTask& task, const JobControl& control) {
    siren::Floats rates(meta.start[head].weights.size(), 1e-3F / std::max(task.batch(head).weight, 1.0F));
    const float before = lossAfterSteps(meta, head, rates, 0, task, control);
    while (rates.front() > lowestRate && !(lossAfterSteps(meta, head, rates, meta.steps, task, control) <= before))
        std::ranges::fill(rates, rates.front() / 2);
    return rates;
}

/// Gives every output weight one size, at which the first outputs have a deviation of `spread`.
void strengthenOutputs(siren::Network& network, double spread) {
    const siren::Shape& shape = network.shape;
    const auto size = static_cast<float>(spread / std::sqrt(static_cast<double>(shape.width) / 2));
    for (std::size_t output = 0; output < shape.outputs; ++output) {
        for (float& weight : std::span(network.weights).subspan(shape.w3() + output * shape.stride(), shape.width))
            weight = std::copysign(size, weight);
        network.weights[shape.b3() + output] = 0;
    }
}

/// Rates with which a step on one sample moves its output by `reach` times the loss's slope there.
siren::Floats ratesByLayer(const siren::Shape& shape, double spread, double reach, Rates kind) {
    struct Part {
        std::size_t end;
        double share;         ///< of the move; the others' gradients are far from perpendicular, so w2 does most
        double squaredLength; ///< of the output's expected gradient by this part
    };
    const double activations = static_cast<double>(shape.width) / 2;
    const double sensitivities = std::pow(spread * shape.omega, 2); // SIREN's start gives both sine layers the same
    const Part hidden{shape.b2(), 0.8, sensitivities * activations};
    const std::array<Part, 6> parts{{{shape.b1(), 0.1, sensitivities * static_cast<double>(shape.inputs) / 2},
                                     {shape.w2(), 0.005, sensitivities},
                                     hidden,
                                     {shape.w3(), 0.005, sensitivities},
                                     {shape.b3(), 0.05, activations},
                                     {shape.size(), 0.001, 1}}};
    siren::Floats rates;
    for (const Part& part : parts) {
        const Part& measure = kind == Rates::Scalar ? hidden : part;
        rates.resize(part.end, static_cast<float>(reach * measure.share / measure.squaredLength));
    }
    return rates;
}

/// Crowded coordinates and overfull pages need shorter steps, so the rates are halved while that helps.
siren::Floats halvedWhileBetter(siren::Floats rates, const MetaModel& meta, Head head, const PageTask& task,
                                const JobControl& control) {
    constexpr int mostHalvings = 20;
    const float before = lossAfterSteps(meta, head, rates, 0, task, control);
    float loss = lossAfterSteps(meta, head, rates, meta.steps, task, control);
    for (int round = 0; round < mostHalvings; ++round) {
        siren::Floats halved = rates;
        for (float& rate : halved)
            rate /= 2;
        const float halvedLoss = lossAfterSteps(meta, head, halved, meta.steps, task, control);
        if (loss <= before && loss <= halvedLoss)
            break;
        rates = std::move(halved);
        loss = halvedLoss;
    }
    return rates;
}

siren::Floats prepareExact(MetaModel& meta, Head head, const Codec& codec, std::span<const PageTask> tasks,
                           const JobControl& control) {
    // A logit must move several times as far as a bit, and its loss has a gentler slope.
    const double spread = choosesClass(codec, head) ? 1.8 : 0.65;
    const double reach = choosesClass(codec, head) ? 3 : 0.35;
    const PageTask& fullest =
        *std::ranges::max_element(tasks, {}, [head](const PageTask& task) { return task.batch(head).count; });
    const double weight = fullest.batch(head).weight > 0 ? fullest.batch(head).weight : 1;
    strengthenOutputs(meta.start[head], spread);
    return halvedWhileBetter(ratesByLayer(meta.start[head].shape, spread, reach / weight, meta.kind), meta, head,
                             fullest, control);
}

} // namespace

MetaModel untrainedMetaModel(const Codec& codec, const FitOptions& options, std::uint64_t seed,
                             std::span<const PageTask> tasks, const JobControl& control) {
    const bool exact = options.recipe == Recipe::Exact;
    // The exact recipe descends the sum of the nodes' losses, so a node gets the same step on a full page as on an
    // empty one. Each step may have its own rates, since the first has most of the way to go and the last corrects.
    MetaModel meta{.start = randomNetworks(codec, Random(seed, Stream::Weights)),
                   .kind = options.rates,
                   .steps = options.steps,
                   .loss = exact ? siren::InnerLoss::Sum : siren::InnerLoss::Mean};
    PerHead<siren::Floats> rates;
    for (const Head head : heads)
        rates[head] =
            exact ? prepareExact(meta, head, codec, tasks, control) : paperRates(meta, head, tasks.front(), control);
    const float lowest = std::min({rates[FeatureHead][0], rates[ThresholdHead][0], rates[LeafHead][0]});
    for (const Head head : heads) {
        if (meta.kind == Rates::Scalar)
            std::ranges::fill(rates[head], lowest);
        meta.rates[head].assign(exact && meta.kind == Rates::PerWeight ? meta.steps : 1, rates[head]);
    }
    return meta;
}

} // namespace indt
