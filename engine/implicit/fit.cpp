#include "implicit/fit.h"

#include "implicit/fitter.h"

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

std::unique_ptr<Fitter> makeFitter(FitContext& context) {
    switch (context.request.options.method) {
    case Method::Meta: return makeMetaFitter(context);
    case Method::Shared: return makeSharedFitter(context);
    case Method::Single: break;
    }
    return makeSingleFitter(context);
}

/// Watched rounds are short at first, where the trees change most.
int roundLength(int epoch, bool watched) {
    return watched ? std::clamp(epoch / 20, 1, 100) : 100;
}

void assessResult(Fit& fit, FitContext& context) {
    std::vector<Assessment> assessments(context.tasks.size());
    context.pool.forEach(assessments.size(), [&](std::size_t tree, std::size_t worker) {
        assessments[tree] = context.tasks[tree].assess(*fit.model->networksOf(tree), context.buffers[worker]);
    });
    Exactness exactness;
    for (std::size_t tree = 0; tree < assessments.size(); ++tree) {
        fit.loss += assessments[tree].totalLoss() / static_cast<double>(assessments.size());
        exactness.add(assessments[tree].exactNodes, context.tasks[tree].tree());
    }
    if (exactness.trees == assessments.size() && context.isExact())
        fit.stopReason = StopReason::Exact;
    else if (context.control.stopRequested())
        fit.stopReason = StopReason::Stopped;
}

} // namespace

Fit fitNetworks(const FitRequest& request, const JobControl& control) {

    FitContext context(request, control);
    const std::unique_ptr<Fitter> fitter = makeFitter(context);
    const bool watched = request.snapshotBytes > 0;
    Timeline timeline(request.snapshotBytes, request.resume);
    const auto snapshot = [&] {
        return Snapshot{fitter->epoch(), std::make_shared<const ImplicitForest>(fitter->snapshot())};
    };
    const Stopwatch clock;
    double nextLook = 0;
    for (int target = context.firstEpoch(); fitter->advance(target) && !control.stopRequested();) {
        control.report("Fitting networks", static_cast<double>(fitter->epoch()) / fitter->ceiling());
        const bool keep = watched && timeline.wantsOne();
        const bool show = watched && request.observer && clock.seconds() >= nextLook;
        const double before = clock.seconds();
        const Snapshot current = keep || show ? snapshot() : Snapshot();
        if (keep)
            timeline.add(current);
        if (show) { // at most 20 times a second, and for a twentieth of the time
            request.observer(current, context.history);
            nextLook = clock.seconds() + std::max(0.05, 20 * (clock.seconds() - before));
        }
        target = std::min(target + roundLength(target, watched), fitter->ceiling());
    }
    JobControl{request.abandon}.throwIfStopped();
    Fit fit{.options = request.options, .beforeSolve = fitter->finish(), .epochs = fitter->epoch()};
    const Snapshot last = snapshot();
    fit.model = last.model;
    fit.snapshots = timeline.finish(last);
    assessResult(fit, context);
    fit.history = std::move(context.history);

    return fit;
}

} // namespace indt
