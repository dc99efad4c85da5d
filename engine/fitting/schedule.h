#pragma once

#include "implicit/network_spec.h"

namespace indt {

/// The recipe's own first rate for Adam. `caution` scales the exact recipe's.
double usualRate(const NetworkSpec& spec, double caution = 1);
/// Adam's rate at an epoch, for a run of updates that began at `since`.
double adamRate(double firstRate, Recipe recipe, int epoch, int since);

/// When to try the solve. Failed ones grow rare.
class SolveClock {
public:
    /// Never.
    SolveClock() = default;
    SolveClock(int first, int ceiling) : enabled_(true), next_(first), ceiling_(ceiling) {}

    bool isDue(bool classesClear, int epoch);

private:
    bool enabled_ = false;
    int next_ = 0;
    int ceiling_ = 0;
};

} // namespace indt
