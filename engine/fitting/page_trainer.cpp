#include "fitting/page_trainer.h"

#include "fitting/solve.h"

#include <algorithm>

namespace indt {
namespace {

/// From random weights, a few epochs of Adam spare the solve ten of its much dearer steps. Least squares needs none.
int firstSolveOf(const PageTask& task, const NetworkSpec& spec, const Training& training) {
    constexpr int epochsFirst = 12;
    const bool needsSteps =
        std::max(task.batch(ThresholdHead).targets.size(), task.batch(LeafHead).targets.size()) > spec.width + 1;
    return needsSteps && !training.adapted && training.freedom == siren::Freedom::All ? epochsFirst : 0;
}

/// How much faster the output layer of a network for classes learns. Its weights have no ω to magnify them, and on a
/// full page the other layers would wait for them for a hundred epochs.
double outputPace(const PageTask& task, const NetworkSpec& spec) {
    const auto nodes = static_cast<double>(task.batch(FeatureHead).count);
    return spec.recipe == Recipe::Exact ? std::clamp(nodes / 32 - 1, 1.0, 20.0) : 1;
}

} // namespace

PageTrainer::PageTrainer(PageTask task, NetworkSet networks, Curve curve, const NetworkSpec& spec,
                         const Training& training)
    : task_(std::move(task)), networks_(std::move(networks)), curve_(std::move(curve)), spec_(&spec),
      training_(training), firstEpoch_(curve_.points().empty() ? 0 : curve_.points().back().epoch),
      epoch_(firstEpoch_) {
    if (training.solve)
        solveClock_ = SolveClock(firstSolveOf(*task_, spec, training), training.ceiling);
}

double PageTrainer::progress() const {
    constexpr double beforeTheEnd = 0.95;
    const double byEpochs = static_cast<double>(epoch_) / std::max(training_.ceiling, 1);
    return isDone() ? 1 : std::max(byEpochs, training_.solve && epoch_ > 0 ? beforeTheEnd * rightShare_ : 0);
}

/// A solve that falls short is dropped, unless it is the last, so that Adam goes on from its own path.
bool PageTrainer::solve(PassBuffers& buffers, const JobControl& control) {
    NetworkSet solved = networks_;
    solveValues(solved, *task_, training_.freedom, buffers, control);
    const Assessment assessment = task_->assess(solved, buffers);
    if (assessment.allClear() || epoch_ >= training_.ceiling) {
        networks_ = std::move(solved);
        curve_.add({epoch_, assessment.loss, assessment.exactShare});
    }
    return assessment.allClear();
}

void PageTrainer::update(PerHead<siren::Floats>& gradients) {
    constexpr double biasPace = 2; // there are few of them, and each must move further
    const double rate = adamRate(training_.rate.value_or(usualRate(*spec_)), spec_->recipe, epoch_, firstEpoch_);
    for (const Head head : heads) {
        const siren::Shape& shape = networks_[head].shape;
        siren::Floats& weights = networks_[head].weights;
        if (epoch_ == firstEpoch_)
            adam_[head] = siren::Adam(weights.size());
        const bool classes = task_->batch(head).objective == siren::Objective::CrossEntropy;
        if (training_.freedom == siren::Freedom::All)
            adam_[head].step(weights, gradients[head].data(),
                             {{shape.w3(), rate}, {shape.size(), classes ? rate * outputPace(*task_, *spec_) : rate}});
        else
            adam_[head].step(weights, gradients[head].data(),
                             {{shape.b1(), 0},
                              {shape.w2(), biasPace * rate},
                              {shape.b2(), 0},
                              {shape.w3(), biasPace * rate},
                              {shape.size(), 0}});
    }
    ++epoch_;
}

void PageTrainer::advance(int toEpoch, PassBuffers& buffers, const JobControl& control,
                          const std::function<void()>& onEpoch) {
    if (isDone() || (started_ && control.stopRequested()))
        return;
    PerHead<siren::Floats>& gradients = buffers.gradients;
    for (const Head head : heads)
        gradients[head].assign(networks_[head].weights.size(), 0);
    // The last call ended by judging this very epoch.
    for (bool recorded = std::exchange(started_, true);; recorded = false) {
        const bool last = epoch_ >= toEpoch || control.stopRequested();
        const Assessment assessment = task_->assess(networks_, buffers, last ? nullptr : &gradients);
        if (!recorded) {
            curve_.add({epoch_, assessment.loss, assessment.exactShare});
            rightShare_ = assessment.rightShare;
            if (!training_.adapted || epoch_ == firstEpoch_)
                faultsBeforeSolve_ = buffers.faults;
            const bool solved = solveClock_.isDue(task_->classesClear(assessment), epoch_) && solve(buffers, control);
            const bool ends = solved || epoch_ >= training_.ceiling;
            if (training_.adapted && epoch_ == firstEpoch_)
                faultsAfterSolve_ = ends ? buffers.faults : faultsBeforeSolve_;
            if (ends) {
                task_.reset();
                adam_ = {};
            }
            onEpoch();
        }
        if (isDone() || last)
            return;
        update(gradients);
    }
}

} // namespace indt
