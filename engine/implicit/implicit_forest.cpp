#include "implicit/implicit_forest.h"

#include "siren/vectors.h"

#include <algorithm>

namespace indt {

void shareHiddenLayers(NetworkSet& networks, Head from) {
    for (const Head head : heads)
        if (head != from)
            std::copy_n(networks[from].weights.begin(), networks[from].shape.w3(), networks[head].weights.begin());
}

void addShifts(const siren::Shape& shape, const float* modulation, std::span<const float> code, float* weights) {
    const std::size_t stride = shape.stride();
    for (const float amount : code)
        for (const std::size_t bias : {shape.b1(), shape.b2()}) {
            siren::addScaled({weights + bias, stride}, {modulation, stride}, amount);
            modulation += stride;
        }
}

std::size_t SharedModel::codeSize() const {
    return hasShortCodes() ? shortCode : pages * heads.size() * 2 * networks[FeatureHead].shape.width;
}

NetworkSet SharedModel::pageFor(const Code& code, std::size_t page) const {
    NetworkSet shifted = networks;
    const float* shift = &code[page * code.size() / pages];
    for (const Head head : heads) {
        const siren::Shape& shape = networks[head].shape;
        float* weights = shifted[head].weights.data();
        if (hasShortCodes()) {
            addShifts(shape, modulations[head].data(), code, weights);
            continue;
        }
        for (const std::size_t bias : {shape.b1(), shape.b2()}) {
            siren::addScaled({weights + bias, shape.width}, {shift, shape.width}, 1);
            shift += shape.width;
        }
    }
    return shifted;
}

Pages SharedModel::networksFor(const Code& code) const {
    Pages shifted;
    for (std::size_t page = 0; page < pages; ++page)
        shifted.push_back(pageFor(code, page));
    return shifted;
}

Code SharedModel::codeFor(const Pages& shifted) const {
    Code code;
    code.reserve(codeSize());
    for (const NetworkSet& page : shifted)
        for (const Head head : heads) {
            const siren::Shape& shape = networks[head].shape;
            for (const std::size_t bias : {shape.b1(), shape.b2()})
                for (std::size_t at = bias; at < bias + shape.width; ++at)
                    code.push_back(page[head].weights[at] - networks[head].weights[at]);
        }
    return code;
}

std::size_t ImplicitForest::pagesOf(std::size_t tree) const {
    if (shared)
        return shared->codes[tree] ? shared->pages : 0;
    return trees[tree] ? trees[tree]->size() : 0;
}

std::shared_ptr<const Pages> ImplicitForest::networksOf(std::size_t tree) const {
    if (!shared)
        return trees[tree];
    return shared->codes[tree] ? std::make_shared<const Pages>(shared->networksFor(*shared->codes[tree])) : nullptr;
}

std::size_t ImplicitForest::pages() const {
    std::size_t count = 0;
    for (std::size_t tree = 0; tree < size(); ++tree)
        count += pagesOf(tree);
    return count;
}

std::size_t ImplicitForest::parameters() const {
    const auto countIn = [this](const NetworkSet& networks) {
        std::size_t count = 0;
        for (const Head head : heads) {
            const siren::Shape& shape = networks[head].shape;
            const bool copy = spec.networks == Networks::One && head != FeatureHead;
            count += shape.outputParameters() + (copy ? 0 : shape.hiddenParameters());
        }
        return count;
    };
    if (shared) {
        const std::size_t modulations =
            shared->hasShortCodes() ? heads.size() * 2 * spec.width * shared->codeSize() : 0;
        return countIn(shared->networks) + modulations + pages() / shared->pages * shared->codeSize();
    }
    std::size_t count = 0;
    for (const auto& tree : trees)
        count += tree ? tree->size() * countIn(tree->front()) : 0;
    if (meta)
        count += countIn(meta->start) +
                 (meta->kind == Rates::Scalar ? 1 : meta->rates[FeatureHead].size() * countIn(meta->start));
    return count;
}

std::size_t ImplicitForest::bytes() const {
    return parameters() * sizeof(float) * (spec.networks == Networks::One ? heads.size() : 1);
}

NetworkSet randomNetworks(const Codec& codec, Random random) {
    // SIREN's 1/inputs would make a deep tree's neighbouring coordinates look nearly the same to the network.
    const double firstLimit =
        codec.spec().recipe == Recipe::Exact ? std::max(1 / static_cast<double>(codec.coordinateSize()), 0.1) : 0;
    NetworkSet networks;
    for (const Head head : heads)
        networks[head] = siren::randomNetwork(codec.shape(head), random, firstLimit);
    if (codec.spec().networks == Networks::One)
        shareHiddenLayers(networks, FeatureHead);
    return networks;
}

PerHead<siren::Floats> zerosLike(const NetworkSet& networks) {
    PerHead<siren::Floats> zeros;
    for (const Head head : heads)
        zeros[head].resize(networks[head].weights.size());
    return zeros;
}

} // namespace indt
