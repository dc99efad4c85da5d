#pragma once

#include "data/dataset.h"

namespace indt {

/// The inputs of which each alone tells the target almost without error, as one that was made from the target does.
std::vector<std::string> giveawaysIn(const Dataset& data);

} // namespace indt
