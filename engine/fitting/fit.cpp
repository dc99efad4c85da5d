#include "fitting/fit.h"

#include "fitting/fitter.h"

#include <algorithm>

namespace indt {
namespace {

/// Snapshots within a budget: when they outgrow it, every other one goes and half as many are taken.
class Timeline {
public:
    Timeline(std::size_t budget, const Fit* resumed) : budget_(budget) {
        if (resumed != nullptr && !resumed->snapshots.empty())
            kept_.assign(resumed->snapshots.begin(), resumed->snapshots.end() - 1);
    }

    /// Asked once a round.
    bool wantsOne() { return rounds_++ % stride_ == 0; }

    void add(const Snapshot& snapshot) {
        const std::size_t room = budget_ / snapshot.model->bytes();
        if (room < 3) {
            stride_ = std::numeric_limits<std::size_t>::max();
            return;
        }
        kept_.push_back(snapshot);
        if (kept_.size() < room)
            return;
        stride_ *= 2;
        for (std::size_t at = 1; 2 * at < kept_.size(); ++at)
            kept_[at] = kept_[2 * at];
        kept_.resize((kept_.size() + 1) / 2);
    }

    std::vector<Snapshot> finish(const Snapshot& last) {
        kept_.push_back(last);
        return std::move(kept_);
    }

private:
    std::size_t budget_;
    std::size_t rounds_ = 0;
    std::size_t stride_ = 1;
    std::vector<Snapshot> kept_;
};

std::unique_ptr<Fitter> makeFitter(FitContext& context, History& history) {
    switch (context.request.options.method) {
    case Method::Meta: return makeMetaFitter(context, history);
    case Method::Shared:
        return context.plan.spec.pageNodes > 0 ? makePagedSharedFitter(context, history)
                                               : makeSharedFitter(context, history);
    case Method::Single: break;
    }
    return makeSingleFitter(context, history);
}

/// A timeline's rounds are short at first, where the trees change most.
int roundLength(int epoch, bool forTimeline) {
    return forTimeline ? std::clamp(epoch / 20, 1, 100) : 100;
}

} // namespace

Fit fitNetworks(const FitRequest& request, const JobControl& control) {
    FitContext context(request, control);
    Fit fit{.options = request.options, .history = request.resume != nullptr ? request.resume->history : History()};
    const std::unique_ptr<Fitter> fitter = makeFitter(context, fit.history);
    const bool watched = request.snapshotBytes > 0;
    const bool keepsTimeline = watched && fitter->keepsInStep();
    Timeline timeline(request.snapshotBytes, keepsTimeline ? request.resume : nullptr);
    const auto snapshot = [&] {
        return Snapshot{fitter->epoch(), std::make_shared<const ImplicitForest>(fitter->snapshot())};
    };
    const Stopwatch clock;
    double nextLook = 0;
    for (int epochs = 0; fitter->advance(epochs) && !control.stopRequested();) {
        const bool keep = keepsTimeline && timeline.wantsOne();
        const bool show = watched && request.observer && clock.seconds() >= nextLook;
        const double before = clock.seconds();
        const Snapshot current = keep || show ? snapshot() : Snapshot();
        if (keep)
            timeline.add(current);
        if (show) { // at most 20 times a second, and for a twentieth of the time
            request.observer(current, fit.history);
            nextLook = clock.seconds() + std::max(0.05, 20 * (clock.seconds() - before));
        }
        epochs = roundLength(fitter->epoch(), keepsTimeline);
    }
    JobControl{request.abandon}.throwIfStopped();
    const Outcome outcome = fitter->finish();
    const Snapshot last = snapshot();
    fit.model = last.model;
    fit.snapshots = timeline.finish(last);
    fit.beforeSolve = outcome.beforeSolve;
    fit.afterSolve = outcome.afterSolve;
    fit.pagesTrainedOn = outcome.pagesTrainedOn;
    fit.epochs = fitter->epoch();
    fit.loss = outcome.loss;
    if (outcome.exact && context.isExact())
        fit.stopReason = StopReason::Exact;
    else if (control.stopRequested())
        fit.stopReason = StopReason::Stopped;
    return fit;
}

} // namespace indt
