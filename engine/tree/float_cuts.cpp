#include "tree/float_cuts.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace indt {
namespace {

constexpr float largestFloat = std::numeric_limits<float>::max();

bool isAmongFloats(double value) {
    return std::abs(value) < largestFloat;
}

} // namespace

double cutUpToFloat(double threshold) {
    if (!isAmongFloats(threshold))
        return threshold;
    auto low = static_cast<float>(threshold);
    if (low > threshold)
        low = std::nextafter(low, -largestFloat);
    const double middle = std::midpoint<double>(low, std::nextafter(low, largestFloat));
    return static_cast<float>(middle) == low ? middle : std::nextafter(middle, low);
}

double cutBelowFloat(double threshold) {
    return isAmongFloats(threshold) ? cutUpToFloat(std::nextafter(static_cast<float>(threshold), -largestFloat))
                                    : threshold;
}

std::optional<float> floatAboveCut(double cut) {
    if (!isAmongFloats(cut))
        return std::nullopt;
    const float above = std::nextafter(static_cast<float>(cut), largestFloat);
    return cutBelowFloat(above) == cut ? std::optional(above) : std::nullopt;
}

} // namespace indt
