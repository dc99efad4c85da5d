#include "fitting/adaptation.h"

#include "fitting/page_trainer.h"
#include "siren/meta_gradient.h"
#include "siren/vectors.h"

namespace indt {

NetworkSet adapt(const MetaModel& meta, const PageTask& task, int steps, PassBuffers& buffers) {
    constexpr double largestSane = 1e12;
    NetworkSet networks = meta.start;
    siren::InnerLoop loop;
    for (const Head head : heads) {
        siren::Network& network = networks[head];
        const siren::Floats& weights = loop.descend(
            {network.shape, network.weights.data(), task.batch(head), buffers.workspace}, meta.stepsOf(head, steps));
        if (siren::dot(weights, weights) < largestSane &&
            task.run(head, network.shape, weights.data(), buffers, nullptr) < largestSane)
            network.weights = weights;
    }
    return networks;
}

NetworkSet adaptFromScratch(NetworkSet networks, const PageTask& task, int steps, PassBuffers& buffers) {
    PageTrainer trainer(task, std::move(networks), {}, task.spec(), {.ceiling = steps, .solve = false});
    trainer.advance(steps, buffers, {}, [] {});
    return trainer.takeNetworks();
}

} // namespace indt
