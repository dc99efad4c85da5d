#include "fitting/meta_schedule.h"

#include <algorithm>

namespace indt {

MetaSchedule MetaSchedule::fixed(int last) {
    MetaSchedule schedule;
    schedule.last_ = last;
    return schedule;
}

MetaSchedule MetaSchedule::whileGaining(int first, int ceiling) {
    MetaSchedule schedule;
    schedule.first_ = first;
    schedule.ceiling_ = ceiling;
    schedule.waitFrom(first);
    return schedule;
}

void MetaSchedule::waitFrom(int epoch) {
    // Gains come ever more slowly, so the wait and the cooling both grow with the epochs so far.
    constexpr int shortestWait = 200;
    constexpr int shortestCooling = 200;
    const int latest = ceiling_ - (ceiling_ - first_) / 4;
    coolsFrom_ = std::min(epoch + std::max(shortestWait, (epoch - first_) / 3), latest);
    last_ = std::min(coolsFrom_ + std::max(shortestCooling, (coolsFrom_ - first_) / 3), ceiling_);
}

void MetaSchedule::record(int epoch, double exactShare) {
    constexpr double leastGain = 0.1; // of the wrong nodes
    if (epoch >= coolsFrom_ || 1 - exactShare >= (1 - leastGain) * wrongShare_)
        return;
    wrongShare_ = 1 - exactShare;
    waitFrom(epoch);
}

double MetaSchedule::cooling(int epoch) const {
    return epoch <= coolsFrom_ ? 0 : static_cast<double>(epoch - coolsFrom_) / (last_ - coolsFrom_);
}

} // namespace indt
