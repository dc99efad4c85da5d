#pragma once

#include "plots/plot.h"
#include "views/swarm.h"

namespace indt::ui {

/// A line for each column, with a dot at each row's contribution. The chosen feature's line is lit.
std::shared_ptr<const Plot> swarmPlot(std::shared_ptr<const Swarm> swarm, std::optional<std::size_t> chosen = {});

} // namespace indt::ui
