#include "implicit/adaptation.h"

#include "siren/adam.h"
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
            {network.shape, network.weights.data(), task.batch(head), buffers.workspace}, meta.rates[head], steps);
        if (siren::dot(weights, weights) < largestSane &&
            task.run(head, network.shape, weights.data(), buffers, nullptr) < largestSane)
            network.weights = weights;
    }
    return networks;
}

NetworkSet adaptFromScratch(NetworkSet networks, const PageTask& task, int steps, PassBuffers& buffers) {
    constexpr double rate = 5e-3; // as for separate networks
    for (const Head head : heads) {
        siren::Network& network = networks[head];
        siren::Adam adam(network.weights.size());
        siren::Floats gradient(network.weights.size());
        for (int step = 0; step < steps; ++step) {
            task.run(head, network.shape, network.weights.data(), buffers, gradient.data());
            adam.step(network.weights, gradient.data(), rate);
        }
    }
    return networks;
}

} // namespace indt
