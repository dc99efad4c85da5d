#pragma once

#include "implicit/network_spec.h"
#include "tree/tree.h"

namespace indt {

/// The networks that will hold this forest. Throws if the forest is past a limit.
NetworkSpec planNetworks(const Forest& forest, const Schema& schema, const FitOptions& options);

} // namespace indt
