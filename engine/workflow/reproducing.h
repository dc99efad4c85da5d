#pragma once

#include "compare/scores.h"
#include "run/settings.h"

namespace indt {

/// A row of the paper's table, over its three forests. The original forests have only scores and seconds.
struct ExperimentRow {
    std::optional<FitOptions> fitting;
    MeanAndDeviation loss;
    MeanAndDeviation forestScore;
    MeanAndDeviation treeScore;
    MeanAndDeviation exactTrees;
    MeanAndDeviation seconds;
};

/// The paper's experiment: three forests of 10 trees at depth 5, stored by separate networks and by α-MAML, under
/// both recipes. Of the settings it takes the seed, the ceiling on epochs and the threads.
std::vector<ExperimentRow> reproducePaper(const std::shared_ptr<const Dataset>& data, const Settings& settings,
                                          const JobControl& control = {});

} // namespace indt
