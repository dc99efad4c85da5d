#pragma once

#include "implicit/implicit_forest.h"
#include "siren/adam.h"

namespace indt {

/// The meta-loss's gradient by the initialisation and by the logarithm of the inner rates.
struct MetaGradient {
    PerHead<siren::Floats> weights;
    PerHead<std::vector<siren::Floats>> logRates;
};

/// α-MAML's outer loop. Adam moves the initialisation and the logarithm of the inner rates, and the outer rate
/// follows its own hypergradient ⟨G, u⟩, scaled to a cosine so that it has no units.
class MetaOptimiser {
public:
    struct OuterRate {
        double first;
        double highest;
    };

    /// `pace` is how much faster than the weights each network's log rates move.
    MetaOptimiser(MetaModel model, OuterRate outerRate, PerHead<double> pace);

    const MetaModel& model() const { return model_; }
    double outerRate() const { return outerRate_; }
    /// The geometric mean over the weights and the steps.
    double innerRate() const;

    /// As `cooling` goes from 0 to 1, the cap on the outer rate falls to nearly nothing. Uses up the gradient.
    void step(MetaGradient& gradient, double cooling);
    /// Goes back to an earlier model after a divergence, forgets the momentum, and lowers the outer rate for good.
    void retreat(const MetaModel& model);

private:
    void restart();
    void tuneOuterRate(const MetaGradient& gradient, double cooling);
    /// Over all networks and steps, without the padding.
    double sumOf(const PerHead<std::vector<siren::Floats>>& perRate) const;

    MetaModel model_;
    PerHead<double> pace_;
    double outerRate_;
    double outerCap_;
    double outerFloor_;
    PerHead<std::vector<siren::Floats>> logRates_;
    PerHead<siren::Floats> lastStep_; ///< u, times the rate
    PerHead<siren::Floats> real_;     ///< 1 for a weight, 0 for padding
    PerHead<siren::Adam> weightAdam_;
    PerHead<std::vector<siren::Adam>> rateAdam_;
};

} // namespace indt
