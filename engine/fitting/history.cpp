#include "fitting/history.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace indt {
namespace {

bool lowerLoss(const LossPoint& a, const LossPoint& b) {
    return a.total() < b.total();
}

} // namespace

void Curve::allow(std::size_t capacity) {
    capacity_ = std::max(capacity, points_.size() + 8);
}

void Curve::add(const LossPoint& point) {
    // The previous point is no longer the latest, so it may now merge with its neighbour.
    if (const std::size_t size = points_.size();
        size >= 3 && stride_ > 1 && point.epoch != points_.back().epoch &&
        points_[size - 1].epoch / stride_ == points_[size - 2].epoch / stride_) {
        points_[size - 2] = std::max(points_[size - 2], points_[size - 1], lowerLoss);
        points_.pop_back();
    }
    if (points_.size() >= capacity_) {
        stride_ *= 2;
        std::size_t kept = 1;
        for (std::size_t first = 1; first < points_.size(); first += 2)
            points_[kept++] = std::max(points_[first], points_[std::min(first + 1, points_.size() - 1)], lowerLoss);
        points_.resize(kept);
    }
    points_.push_back(point);
}

Curve meanOf(std::span<const Curve* const> curves) {
    const auto extent = [](const Curve* curve) {
        return std::pair(curve->points().back().epoch, curve->points().size());
    };
    const auto count = static_cast<float>(curves.size());
    std::vector<LossPoint> means;
    for (const LossPoint& point : std::ranges::max(curves, {}, extent)->points())
        means.push_back({point.epoch});
    for (const Curve* curve : curves) {
        const std::vector<LossPoint>& points = curve->points();
        auto point = points.begin();
        for (LossPoint& mean : means) {
            while (point + 1 != points.end() && (point->epoch < mean.epoch || &mean == &means.back()))
                ++point;
            for (const Head head : heads)
                mean.loss[head] += point->loss[head] / count;
            mean.exactShare += point->exactShare;
        }
    }
    for (LossPoint& mean : means) // divided last, so that exact pages give exactly 1
        mean.exactShare /= count;
    return Curve(std::move(means));
}

std::vector<ForestPoint> summarise(const History& history, std::size_t most) {
    int last = -1;
    for (const Curve& curve : history.curves)
        if (!curve.points().empty())
            last = std::max(last, curve.points().back().epoch);
    // Bucket 0 is epoch 0 alone, and one more bucket holds the very end.
    const auto span = static_cast<long long>(static_cast<std::size_t>(std::max(last, 0)) / most) + 1;
    std::vector<ForestPoint> summary(last < 0 ? 0 : static_cast<std::size_t>((last + span - 1) / span) + 2,
                                     {.lowest = std::numeric_limits<float>::max()});
    const auto started = std::count_if(history.curves.begin(), history.curves.end(),
                                       [](const Curve& curve) { return !curve.points().empty(); });
    const float share = 1 / static_cast<float>(std::max<std::ptrdiff_t>(started, 1));
    for (const Curve& curve : history.curves) {
        const std::vector<LossPoint>& points = curve.points();
        auto next = points.begin();
        for (std::size_t bucket = 0; bucket < summary.size() && !points.empty(); ++bucket) {
            ForestPoint& forest = summary[bucket];
            forest.mean.epoch = static_cast<int>(std::min<long long>(static_cast<long long>(bucket) * span, last));
            const auto end =
                std::find_if(next, points.end(), [&](const LossPoint& p) { return p.epoch > forest.mean.epoch; });
            const LossPoint& point =
                next != end ? *std::max_element(next, end, lowerLoss) : *(next == points.begin() ? next : next - 1);
            next = end;
            for (const Head head : heads)
                forest.mean.loss[head] += share * point.loss[head];
            forest.mean.exactShare += share * point.exactShare;
            forest.lowest = std::min(forest.lowest, point.total());
            forest.highest = std::max(forest.highest, point.total());
        }
    }
    return summary;
}

double meanSpikes(const History& history) {
    double spikes = 0;
    for (const Curve& curve : history.curves) {
        float lowest = std::numeric_limits<float>::max();
        bool high = false;
        for (const LossPoint& point : curve.points()) {
            lowest = std::min(lowest, point.total());
            const bool wasHigh = std::exchange(high, point.total() > (high ? 2 : 10) * lowest); // one spike may ring
            spikes += high && !wasHigh ? 1 : 0;
        }
    }
    return spikes / static_cast<double>(history.curves.size());
}

} // namespace indt
