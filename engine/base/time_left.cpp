#include "base/time_left.h"

#include "base/text.h"

#include <cmath>
#include <utility>

namespace indt {
namespace {

/// Coarser as it grows, so that the words do not flicker.
std::string roughly(double seconds) {
    if (seconds < 10)
        return fixedText(std::ceil(seconds), 0) + " s";
    if (seconds < 90)
        return fixedText(5 * std::round(seconds / 5), 0) + " s";
    return seconds < 90 * 60 ? fixedText(seconds / 60, 0) + " min" : fixedText(seconds / 3600, 1) + " h";
}

} // namespace

std::string TimeLeft::after(std::string_view phase, double fraction, double seconds) {
    const Mark now{fraction, seconds};
    if (phase != phase_) {
        phase_ = phase;
        start_ = older_ = newer_ = now;
    }
    const double age = seconds - start_.seconds;
    if (phase == outlook_.phase) {
        const bool knowsPace = age >= 1 && outlook_.secondsLeft > 0;
        const double share = std::round(outlook_.exactShare * 1e5) / 1e5; // a mean of floats can fall just short of 1
        return percentText(share) + " of the nodes exact" +
               (knowsPace ? ", about " + roughly(outlook_.secondsLeft) + " left" : "");
    }
    if (age >= 1 && age >= 2 * (newer_.seconds - start_.seconds))
        older_ = std::exchange(newer_, now);
    const double gained = fraction - older_.fraction;
    if (age < 1 || gained <= 0 || fraction >= 1)
        return {};
    return "about " + roughly((1 - fraction) * (seconds - older_.seconds) / gained) + " left";
}

} // namespace indt
