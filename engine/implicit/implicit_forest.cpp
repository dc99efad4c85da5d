#include "implicit/implicit_forest.h"

#include "siren/vectors.h"

namespace indt {

void addShifts(const siren::Shape& shape, const float* modulation, std::span<const float> code, float* weights) {
    const std::size_t stride = shape.stride();
    for (const float amount : code)
        for (const std::size_t bias : {shape.b1(), shape.b2()}) {
            siren::addScaled({weights + bias, stride}, {modulation, stride}, amount);
            modulation += stride;
        }
}

NetworkSet SharedModel::networksFor(std::span<const float> code) const {
    NetworkSet shifted = networks;
    for (const Head head : heads)
        addShifts(shifted[head].shape, modulations[head].data(), code, shifted[head].weights.data());
    return shifted;
}

std::shared_ptr<const NetworkSet> ImplicitForest::networksOf(std::size_t tree) const {
    return shared ? std::make_shared<const NetworkSet>(shared->networksFor(shared->codeOf(tree))) : trees[tree];
}

std::size_t ImplicitForest::parameters() const {
    std::size_t perSet = 0;
    for (const siren::Network& network : shared ? shared->networks : *trees.front())
        perSet += network.shape.parameters();
    if (shared)
        return perSet + heads.size() * 2 * spec.width * SharedModel::codeSize + shared->codes.size();
    return perSet * trees.size() + (meta ? perSet + (meta->kind == Rates::Scalar ? 1 : perSet) : 0);
}

std::size_t ImplicitForest::bytes() const {
    std::size_t floats = shared ? shared->codes.size() : 0;
    for (const Head head : heads)
        floats += shared ? shared->networks[head].weights.size() + shared->modulations[head].size()
                         : (*trees.front())[head].weights.size() * (trees.size() + (meta ? 2 : 0));
    return floats * sizeof(float);
}

NetworkSet randomNetworks(const Codec& codec, Random random, double firstLimit) {
    NetworkSet networks;
    for (const Head head : heads)
        networks[head] = siren::randomNetwork(codec.shape(head), random, firstLimit);
    return networks;
}

PerHead<siren::Floats> zerosLike(const NetworkSet& networks) {
    PerHead<siren::Floats> zeros;
    for (const Head head : heads)
        zeros[head].resize(networks[head].weights.size());
    return zeros;
}

} // namespace indt
