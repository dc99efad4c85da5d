#pragma once

#include "fitting/fitter.h"

namespace indt {

/// Trains a shared model's networks, with a short code for each task, by so many epochs of Adam. Returns the networks.
NetworkSet trainSharedNetworks(FitContext& context, NetworkSet networks, std::vector<PageTask> tasks, int epochs);

} // namespace indt
