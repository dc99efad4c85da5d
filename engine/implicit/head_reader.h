#pragma once

#include "base/job_control.h"
#include "implicit/implicit_forest.h"

namespace indt {

/// Reads one of a tree's three networks in double, each address on its own page. Pages and codec must outlive it.
class HeadReader {
public:
    /// Takes an address's position in the list that was given, and the outputs there.
    using Visitor = std::function<void(std::size_t position, std::span<const double> outputs)>;

    HeadReader(const Pages& networks, Head head, const Codec& codec)
        : networks_(networks), head_(head), codec_(codec), weights_(networks.size()) {}

    /// Visits the addresses page by page.
    void read(std::span<const Address> addresses, const JobControl& control, const Visitor& visit);

private:
    const Pages& networks_;
    Head head_;
    const Codec& codec_;
    std::vector<siren::Doubles> weights_; ///< per page, once it has been read
};

} // namespace indt
