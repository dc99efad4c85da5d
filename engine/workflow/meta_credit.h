#pragma once

#include "base/report.h"
#include "run/run.h"

namespace indt {

/// How a meta-model's fit came by its exact nodes.
struct MetaCredit {
    int steps = 0;
    std::size_t nodes = 0; ///< of the forest
    std::size_t bySteps = 0;
    std::optional<std::size_t> bySolve; ///< unknown where pages trained on in a run of format version 2
    std::size_t pages = 0;
    std::size_t pagesTrainedOn = 0;
    bool pagesAreTrees = false;
};

/// `exact` is what the fit ended with. Empty for any other method.
std::optional<MetaCredit> metaCreditOf(const Run& run, const Exactness& exact);

/// A row each for the steps, the solve, and what trained on alone.
TextTable tableOf(const MetaCredit& credit);
/// The same in two sentences.
std::string describe(const MetaCredit& credit);

} // namespace indt
