#include "fitting/page_fitter.h"
#include "fitting/shared_fitter.h"

namespace indt {
namespace {

/// Shifts steer an output only as far as its weights reach, and SIREN's are a thirtieth of what is needed.
void strengthenOutputs(NetworkSet& networks, const Codec& codec) {
    for (const Head head : heads) {
        siren::Network& network = networks[head];
        const float gain = codec.objective(head) == siren::Objective::CrossEntropy ? 100 : 30;
        for (std::size_t at = network.shape.w3(); at < network.shape.b3(); ++at)
            network.weights[at] *= gain;
    }
}

/// The networks learn what the forest's trees have in common from a sample of its pages.
SharedModel sharedStart(FitContext& context) {
    constexpr std::size_t samplePages = 256;
    constexpr int epochs = 60; // these halve the codes' own epochs, and more gain nothing
    NetworkSet networks = randomNetworks(context.codec, Random(context.request.seed, Stream::Weights));
    strengthenOutputs(networks, context.codec);
    const std::size_t pages = context.plan.pages.front();
    const std::size_t trees = context.request.forest.size();
    std::vector<PageTask> sample = context.tasksOf(0, std::clamp<std::size_t>(samplePages / pages, 1, trees));
    while (sample.size() > samplePages)
        sample.pop_back();
    return {.networks = trainSharedNetworks(context, std::move(networks), std::move(sample), epochs),
            .pages = pages,
            .codes = std::vector<std::shared_ptr<const Code>>(trees)};
}

} // namespace

std::unique_ptr<Fitter> makePagedSharedFitter(FitContext& context, History& history) {
    const Fit* resumed = context.request.resume;
    const SharedModel shared = resumed != nullptr ? *resumed->model->shared : sharedStart(context);
    const auto start = [shared](PageFitter::PageId id, const PageTask&, PassBuffers&) {
        return shared.codes[id.tree] ? shared.pageFor(*shared.codes[id.tree], id.page) : shared.networks;
    };
    const Training training{.ceiling = context.ceiling(pageCeiling),
                            .freedom = siren::Freedom::HiddenBiases,
                            .solve = context.solves(),
                            .rate = context.request.options.learningRate};
    return std::make_unique<PageFitter>(
        context, history, ImplicitForest{.spec = context.plan.spec, .shared = shared},
        PageFitter::Options{start, training, context.firstEpoch(), "Fitting the codes"});
}

} // namespace indt
