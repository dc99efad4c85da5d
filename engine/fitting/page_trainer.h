#pragma once

#include "base/job_control.h"
#include "fitting/history.h"
#include "fitting/page_task.h"
#include "fitting/schedule.h"
#include "siren/adam.h"

namespace indt {

/// How pages train.
struct Training {
    int ceiling = 0;
    siren::Freedom freedom = siren::Freedom::All;
    bool solve = true;
    /// The networks have been adapted to their page already, so the solve need not wait for Adam.
    bool adapted = false;
    std::optional<double> rate; ///< Adam's first; by default the recipe's
};

/// Fits one page: Adam until its classes are right, and then the solve. It depends on no other page, and not on how its
/// epochs are cut into calls.
class PageTrainer {
public:
    /// Goes on from the curve's last epoch. The spec must outlive the trainer.
    PageTrainer(PageTask task, NetworkSet networks, Curve curve, const NetworkSpec& spec, const Training& training);

    /// Trains up to the epoch, or until asked to stop. Calls `onEpoch` after judging each. The first call judges the
    /// networks even if it is stopped.
    void advance(int toEpoch, PassBuffers& buffers, const JobControl& control, const std::function<void()>& onEpoch);

    const NetworkSet& networks() const { return networks_; }
    /// Once it is done.
    NetworkSet takeNetworks() { return std::move(networks_); }
    const Curve& curve() const { return curve_; }
    int epoch() const { return epoch_; }
    bool isDone() const { return !task_; }
    /// From 0 to 1.
    double progress() const;
    /// For adapted networks, as they came: the meta-model gets no credit for the page's own training.
    const std::vector<Fault>& faultsBeforeSolve() const { return faultsBeforeSolve_; }
    /// Of an adapted page, before it trained on. A solve that was dropped mends nothing.
    const std::vector<Fault>& faultsAfterSolve() const { return faultsAfterSolve_; }

private:
    /// Returns whether the page is now clear.
    bool solve(PassBuffers& buffers, const JobControl& control);
    void update(PerHead<siren::Floats>& gradients);

    std::optional<PageTask> task_; ///< until it is done
    NetworkSet networks_;
    Curve curve_;
    const NetworkSpec* spec_;
    Training training_;
    SolveClock solveClock_;
    PerHead<siren::Adam> adam_;
    int firstEpoch_;
    int epoch_;
    bool started_ = false;
    float rightShare_ = 0;
    std::vector<Fault> faultsBeforeSolve_;
    std::vector<Fault> faultsAfterSolve_;
};

} // namespace indt
