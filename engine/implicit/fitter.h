#pragma once

#include "base/thread_pool.h"
#include "implicit/fit.h"

namespace indt {

/// What every fitting method starts from.
struct FitContext {
    FitContext(const FitRequest& request, const JobControl& control);

    const FitRequest& request;
    const JobControl& control;
    Codec codec;
    std::vector<TreeTask> tasks;
    ThreadPool pool;
    std::vector<PassBuffers> buffers; ///< per worker
    History history;

    bool isExact() const { return request.options.recipe == Recipe::Exact; }
    int firstEpoch() const { return request.resume != nullptr ? request.resume->epochs : 0; }
    /// The last epoch. A resumed fit that had reached its ceiling gets as many again.
    int ceiling(int suggested) const;
    /// How many points each of `curves` curves may hold.
    std::size_t curveCapacity(std::size_t curves, int ceiling) const;
    /// Refuses a fit that keeps this many copies of a tree's networks and does not fit in memory.
    void requireRoom(double copies) const;
    /// Adam's rate, for a run of updates that began at `since`. `caution` scales the exact recipe's.
    double adamRate(double caution, int epoch, int since) const;
    /// Whether the networks that choose among classes are right. The solve sets only the others.
    bool classesClear(const Assessment& assessment) const;
    /// A solve that is due moves `nextSolve` on, so that failed ones grow rare.
    bool solveIsDue(bool classesClear, int epoch, int& nextSolve, int ceiling) const;
    /// From each tree's count of exact nodes.
    Exactness exactness(std::span<const std::size_t> exactNodes) const;
    ImplicitForest emptyModel() const { return {codec.spec()}; }
};

/// One method's training loop, driven in rounds by `fitNetworks`.
class Fitter {
public:
    virtual ~Fitter() = default;

    virtual int ceiling() const = 0;
    /// The most updates that any tree has had.
    virtual int epoch() const = 0;
    /// Trains up to the epoch, or until asked to stop. Returns whether there is more to do.
    virtual bool advance(int toEpoch) = 0;
    /// The networks as they stand.
    virtual ImplicitForest snapshot() = 0;
    /// Ends the fit, with the solve unless it was stopped. Says what the gradient steps alone had achieved.
    virtual Exactness finish() = 0;
};

std::unique_ptr<Fitter> makeSingleFitter(FitContext& context);
std::unique_ptr<Fitter> makeMetaFitter(FitContext& context);
std::unique_ptr<Fitter> makeSharedFitter(FitContext& context);

/// The limit of the first layer's random weights, for `randomNetworks`.
double firstLayerLimit(const FitContext& context);
LossPoint pointOf(int epoch, const Assessment& assessment, const Tree& tree);

} // namespace indt
