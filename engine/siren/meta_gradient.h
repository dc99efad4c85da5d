#pragma once

#include "siren/kernels.h"

namespace indt::siren {

/// The inner loop of a meta-model for one network, and the way back through it. Allocates only on first use.
class InnerLoop {
public:
    /// Takes `steps` steps of θ ← θ − rates ⊙ ∇L from the pass's weights, and returns where they end.
    const Floats& descend(const Pass& start, const Floats& rates, int steps);

    /// After `descend` with the same arguments. `gradient` arrives as ∇L at the end of the steps, and leaves as the
    /// gradient of that loss by the starting weights. `byRates` receives its gradient by the rates.
    void differentiate(const Pass& start, const Floats& rates, Floats& gradient, Floats& byRates);

private:
    std::vector<Floats> path_;   ///< θ⁰ … θᴷ
    std::vector<Floats> slopes_; ///< ∇L at each but the last
    Floats direction_;
};

} // namespace indt::siren
