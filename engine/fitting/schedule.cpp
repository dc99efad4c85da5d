#include "fitting/schedule.h"

#include <algorithm>

namespace indt {

double usualRate(const NetworkSpec& spec, double caution) {
    constexpr double paperRate = 1e-3;
    constexpr double exactRate = 5e-3;
    const double narrowness = 32 / std::max(32.0, static_cast<double>(spec.width));
    return spec.recipe == Recipe::Paper ? paperRate : caution * exactRate * narrowness;
}

double adamRate(double firstRate, Recipe recipe, int epoch, int since) {
    constexpr double halvedAtEpoch = 300;
    // Adam's first steps have full size whatever the gradient, which would undo a resumed fit.
    const double warmUp = since > 0 ? std::min(1.0, (epoch - since + 1) / 50.0) : 1;
    return warmUp * firstRate / (recipe == Recipe::Paper ? 1 : 1 + epoch / halvedAtEpoch);
}

bool SolveClock::isDue(bool classesClear, int epoch) {
    const bool due = enabled_ && (epoch >= ceiling_ || (classesClear && epoch >= next_));
    if (due)
        next_ = 3 * epoch + 50;
    return due;
}

} // namespace indt
