#include "implicit/head_reader.h"

#include "siren/kernels.h"

#include <algorithm>

namespace indt {

void HeadReader::read(std::span<const Address> addresses, const JobControl& control, const Visitor& visit) {
    constexpr std::size_t addressesAtOnce = 512;
    std::vector<std::vector<std::size_t>> byPage(networks_.size());
    for (std::size_t position = 0; position < addresses.size(); ++position)
        byPage[addresses[position].page(networks_.size())].push_back(position);
    std::vector<float> inputs;
    for (std::size_t page = 0; page < byPage.size(); ++page) {
        const siren::Network& network = networks_[page][head_];
        for (std::span<const std::size_t> rest = byPage[page]; !rest.empty();) {
            control.throwIfStopped();
            const auto some = rest.first(std::min(rest.size(), addressesAtOnce));
            rest = rest.subspan(some.size());
            inputs.clear();
            for (const std::size_t position : some)
                codec_.appendInputs(head_, addresses[position], inputs);
            if (weights_[page].empty())
                weights_[page] = siren::widened(network.weights);
            const siren::Doubles outputs = siren::forwardInDouble(network.shape, weights_[page], inputs);
            for (std::size_t sample = 0; sample < some.size(); ++sample)
                visit(some[sample], std::span(outputs).subspan(sample * network.shape.outputs, network.shape.outputs));
        }
    }
}

} // namespace indt
