#pragma once

#include "base/job_control.h"
#include "fitting/history.h"
#include "fitting/planning.h"
#include "implicit/implicit_forest.h"

namespace indt {

enum class StopReason { Exact, Ceiling, Stopped };

struct Exactness {
    std::size_t trees = 0;
    std::size_t nodes = 0;

    void add(std::size_t exactNodes, const Tree& tree) {
        trees += exactNodes == tree.size() ? 1 : 0;
        nodes += exactNodes;
    }
    bool operator==(const Exactness&) const = default;
};

struct Snapshot {
    int epoch = 0;
    std::shared_ptr<const ImplicitForest> model;
};

struct Fit {
    FitOptions options;
    std::shared_ptr<const ImplicitForest> model;
    History history;
    std::vector<Snapshot> snapshots; ///< for the timeline, ending in `model`; never saved
    Exactness beforeSolve;
    /// For a meta-model: what its steps and the solve made exact, before any page trained on. Older runs lack it.
    std::optional<Exactness> afterSolve;
    std::size_t pagesTrainedOn = 0; ///< those that a meta-model's steps and the solve left wrong, and Adam went on with
    int epochs = 0;                 ///< the most that any tree ran
    double loss = 0;
    double seconds = 0;
    StopReason stopReason = StopReason::Ceiling;
};

struct FitRequest {
    const Forest& forest;
    const Schema& schema;
    FitOptions options;
    std::uint64_t seed = 0; ///< the one that counts, whatever the options say
    int threads = 0;
    /// A fit of the same forest, method, recipe and width, to go on from.
    const Fit* resume = nullptr;
    /// The memory that snapshots may take. With 0 there are none, and the observer is not called.
    std::size_t snapshotBytes = 0;
    /// Called on the starting thread between rounds of epochs. Watching never changes the result.
    std::function<void(const Snapshot&, const History&)> observer;
    /// If this too is asked to stop, a stopped fit throws `Stopped` and gathers no result.
    std::stop_token abandon;
    /// Without the solve, the exact recipe leaves thresholds near their cuts, for a caller who needs no more.
    bool solve = true;
    /// For a meta-model to learn from, besides the forest. None is deeper than that.
    std::span<const Tree> extraTrees;
    /// Called, on any thread, for trees whose networks are final while others still have to wait their turn.
    std::function<void(const ImplicitForest&, std::size_t tree)> onTreeFinished;
};

/// Fits networks to a forest. A stopped fit returns what it has.
Fit fitNetworks(const FitRequest& request, const JobControl& control = {});

} // namespace indt
