#pragma once

#include "implicit/fit_options.h"
#include "siren/network.h"

namespace indt {

/// The one description of a model's networks. With the schema, it says what their inputs and outputs mean.
struct NetworkSpec {
    Recipe recipe = Recipe::Exact;
    int depth = 0; ///< of the deepest node that has a coordinate
    std::size_t width = 32;
    double omega = siren::usualOmega;

    bool operator==(const NetworkSpec&) const = default;
};

} // namespace indt
