#pragma once

#include "siren/kernels.h"

namespace indt::siren {

/// Whether the inner steps descend the mean of the samples' losses, or their sum. With the sum, a step moves each
/// sample's output equally far however many samples there are.
enum class InnerLoss { Mean, Sum };

/// Steps of θ ← θ − α ⊙ ∇L.
struct InnerSteps {
    /// Each step takes the next α, and after the last the first again.
    std::span<const Floats> rates;
    int count = 0;
    InnerLoss loss = InnerLoss::Mean;
};

/// The inner loop of a meta-model for one network, and the way back through it. Allocates only on first use.
class InnerLoop {
public:
    /// Takes the steps from the pass's weights, and returns where they end.
    const Floats& descend(const Pass& start, const InnerSteps& steps);

    /// After `descend` with the same arguments. `gradient` arrives as ∇L at the end of the steps, and leaves as the
    /// gradient of that loss by the starting weights. `byRates` receives its gradient by each α.
    void differentiate(const Pass& start, const InnerSteps& steps, Floats& gradient, std::vector<Floats>& byRates);

private:
    std::vector<Floats> path_;   ///< θ⁰ … θᴷ
    std::vector<Floats> slopes_; ///< the mean loss's gradient at each but the last
    Floats direction_;
};

} // namespace indt::siren
