#pragma once

#include "run/notebook.h"

namespace indt {

/// A fit for every combination of the variations' values and every seed.
struct SweepPlan {
    std::shared_ptr<const Dataset> data;
    /// With a forest, the seeds change the networks alone. Without, each seed also grows a forest of its own.
    std::shared_ptr<const TrainedForest> forest;
    Settings settings;
    std::vector<Variation> variations;
    int seeds = 3; ///< counted up from the settings' own
    bool paperTable = false;
    /// Any of these that the sweep would grow is used instead, so that its fits can stand beside earlier ones.
    std::vector<std::shared_ptr<const TrainedForest>> knownForests;
};

/// Reads "a,b,c" as a setting's values. Throws a `UsageError` for a setting or a value that cannot be swept.
Variation variationOf(const std::string& setting, const std::string& values);
/// Whether it needs forests of its own.
bool variesForest(std::span<const Variation> variations);

/// The paper's experiment: forests of 10 trees at depth 5, stored by separate networks and by a meta-model under both
/// recipes. Of the settings it takes the seed, the threads and the other fitting options.
SweepPlan paperPlan(std::shared_ptr<const Dataset> data, const Settings& settings);

/// The method of each cell.
std::vector<Method> methodsOf(const SweepPlan& plan);
/// Throws a `UsageError` if the plan cannot be run. Returns what the user should know of it.
std::vector<Message> checkPlan(const SweepPlan& plan);

struct SweepWatch {
    /// After each cell, with its fits if `keepFits`.
    std::function<void(const Sweep&, const std::vector<Experiment>&)> onCell;
    bool keepFits = false;
    std::function<void(const Message&)> onPlanAdvice; ///< which holds for any data
    std::function<void(const Message&)> onForestAdvice;
};

/// A stopped sweep returns its finished cells.
Sweep runSweep(const SweepPlan& plan, const JobControl& control = {}, const SweepWatch& watch = {});

} // namespace indt
