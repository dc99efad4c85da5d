#include "implicit/schedule.h"

#include <algorithm>

namespace indt {

double adamRate(const NetworkSpec& spec, double caution, int epoch, int since) {
    constexpr double paperRate = 1e-3;
    constexpr double firstRate = 5e-3;
    constexpr double halvedAtEpoch = 300;
    // Adam's first steps have full size whatever the gradient, which would undo a resumed fit.
    const double warmUp = since > 0 ? std::min(1.0, (epoch - since + 1) / 50.0) : 1;
    if (spec.recipe == Recipe::Paper)
        return warmUp * paperRate;
    const double narrowness = 32 / std::max(32.0, static_cast<double>(spec.width));
    return warmUp * caution * firstRate * narrowness / (1 + epoch / halvedAtEpoch);
}

bool SolveClock::isDue(bool classesClear, int epoch) {
    const bool due = enabled_ && (epoch >= ceiling_ || (classesClear && epoch >= next_));
    if (due)
        next_ = 3 * epoch + 50;
    return due;
}

} // namespace indt
