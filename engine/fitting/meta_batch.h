#pragma once

#include "fitting/fitter.h"
#include "fitting/meta_optimiser.h"

namespace indt {

/// The paper's.
constexpr std::size_t metaBatchPages = 10;

/// Deals out a meta-model's tasks a batch at a time, and takes the second-order gradient on each batch.
class MetaBatch {
public:
    /// Both must outlive it.
    MetaBatch(FitContext& context, const std::vector<PageTask>& tasks);

    /// Draws the next batch, and adapts the model to each of its pages. False if it was stopped halfway.
    bool differentiate(const MetaModel& model);

    /// Of the batch's pages, after the steps.
    std::span<const Assessment> assessments() const { return assessments_; }
    /// The batch's mean.
    MetaGradient& gradient() { return gradients_.front(); }
    bool isFinite() const { return finite_; }

private:
    void draw();
    void differentiatePage(const MetaModel& model, std::size_t slot, std::size_t worker);
    /// Leaves the mean in the first slot, and returns whether it is finite.
    bool average(Head head);

    FitContext& context_;
    const std::vector<PageTask>& tasks_;
    std::vector<std::size_t> batch_;
    std::vector<MetaGradient> gradients_;  ///< per slot of the batch
    std::vector<PerHead<double>> lengths_; ///< of each slot's gradient by the weights
    std::vector<Assessment> assessments_;
    std::vector<siren::InnerLoop> loops_; ///< per worker
    Random random_;
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
    bool finite_ = true;
};

} // namespace indt
