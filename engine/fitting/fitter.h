#pragma once

#include "base/thread_pool.h"
#include "fitting/fit.h"
#include "fitting/schedule.h"

namespace indt {

/// What every fitting method starts from.
struct FitContext {
    FitContext(const FitRequest& request, const JobControl& control);

    const FitRequest& request;
    const JobControl& control;
    NetworkPlan plan;
    Codec codec;
    ThreadPool pool;
    std::vector<PassBuffers> buffers; ///< per worker

    bool isExact() const { return request.options.recipe == Recipe::Exact; }
    bool solves() const { return isExact() && request.solve; }
    int firstEpoch() const { return request.resume != nullptr ? request.resume->epochs : 0; }
    /// The last epoch. A resumed fit that had reached its ceiling gets as many again.
    int ceiling(int suggested) const;
    /// Refuses a fit that keeps this many copies of a page's networks and does not fit in memory.
    void requireRoom(double copies) const;

    /// A large forest is fitted in waves of trees, which bounds its memory, and what is left to decode after Stop.
    /// This is the end of the wave that starts at `first`.
    std::size_t waveEnd(std::size_t first) const;
    /// The pages of these trees, in order.
    std::vector<PageTask> tasksOf(std::size_t first, std::size_t end);
};

/// How many points each of `curves` curves may hold.
std::size_t curveCapacity(std::size_t curves, int ceiling);

/// How a fit ended.
struct Outcome {
    Exactness beforeSolve;
    double loss = 0; ///< the mean over the trees
    bool exact = false;
    std::optional<Exactness> afterSolve;
    std::size_t pagesTrainedOn = 0;
};

/// Takes the loss and exactness from where each tree's curve ends.
Outcome outcomeOf(const History& history, Exactness beforeSolve);

/// One method's training loop, driven in rounds by `fitNetworks`.
class Fitter {
public:
    virtual ~Fitter() = default;

    /// The most updates that any tree has had.
    virtual int epoch() const = 0;
    /// Whether all trees go through their epochs together, so that snapshots make a timeline.
    virtual bool keepsInStep() const { return true; }
    /// Trains for so many more epochs, or until asked to stop, and reports progress. Returns whether there is more to
    /// do.
    virtual bool advance(int epochs) = 0;
    /// The networks as they stand. Also brings the history up to date.
    virtual ImplicitForest snapshot() = 0;
    /// Ends the fit, with the solve unless it was stopped.
    virtual Outcome finish() = 0;
};

/// The history starts as that of a resumed fit, and must outlive the fitter.
std::unique_ptr<Fitter> makeSingleFitter(FitContext& context, History& history);
std::unique_ptr<Fitter> makeMetaFitter(FitContext& context, History& history);
std::unique_ptr<Fitter> makeSharedFitter(FitContext& context, History& history);
std::unique_ptr<Fitter> makePagedSharedFitter(FitContext& context, History& history);

} // namespace indt
