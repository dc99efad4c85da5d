#pragma once

#include "tree/ensemble.h"

namespace indt {

/// What contributions are in.
enum class OutputUnit {
    Target,          ///< the target's own unit
    LogOfTarget,     ///< before an exponential link
    LogOddsOfTarget, ///< before a logistic link
    Probability,     ///< in a majority vote, the share of the votes
    LogOdds,
    Score ///< one class's total, before the softmax
};
inline constexpr std::array outputUnitNames{"target", "log_target", "logit_target", "probability", "log_odds", "score"};

/// The one number of a row that is explained. It is a plain sum over the trees: a boosted model's total before its
/// link, and otherwise the value or the probability of a class. The ensemble must outlive it.
class ModelOutput {
public:
    /// `label` is 0 where the target is a number.
    ModelOutput(const Ensemble& ensemble, std::size_t label);

    std::size_t label() const { return label_; }
    OutputUnit unit() const;

    double start() const { return of(ensemble_->start()); }
    bool takesFrom(std::size_t tree) const;
    /// What a leaf of that tree adds.
    double addend(std::size_t tree, const Node& leaf) const;
    /// From a row's totals, before they are divided.
    double of(std::span<const double> totals) const;

private:
    const Ensemble* ensemble_;
    std::size_t label_;
    bool logOdds_; ///< there are two classes, and all trees add to one of them
};

} // namespace indt
