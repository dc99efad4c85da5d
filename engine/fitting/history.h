#pragma once

#include "implicit/fit_options.h"

#include <span>
#include <vector>

namespace indt {

/// The state after `epoch` updates. A solve adds a second point at the same epoch.
struct LossPoint {
    int epoch = 0;
    PerHead<float> loss{};
    float exactShare = 0;

    float total() const { return loss[FeatureHead] + loss[ThresholdHead] + loss[LeafHead]; }
    bool operator==(const LossPoint&) const = default;
};

/// Loss by epoch in bounded memory. When full it keeps the worse of each two neighbours, so spikes survive; the
/// first and the latest points are always there.
class Curve {
public:
    Curve() = default;
    explicit Curve(std::vector<LossPoint> points) : capacity_(points.size() + 4), points_(std::move(points)) {}

    /// Allows this many points in all.
    void allow(std::size_t capacity);
    void add(const LossPoint& point);
    const std::vector<LossPoint>& points() const { return points_; }

private:
    std::size_t capacity_ = 64;
    int stride_ = 1;
    std::vector<LossPoint> points_;
};

/// The mean of curves that begin alike, at the epochs of the longest. One that has ended counts with its last point.
Curve meanOf(std::span<const Curve* const> curves);

struct RatePoint {
    int epoch = 0;
    float inner = 0; ///< the geometric mean, if there is one per weight
    float outer = 0;

    bool operator==(const RatePoint&) const = default;
};

struct History {
    std::vector<Curve> curves; ///< one per tree; for a meta-model, the one curve of the meta-loss
    std::vector<RatePoint> rates;
    std::vector<int> rollbacks; ///< the epochs at which a meta-model had diverged, and went back to its best state
};

/// The forest at one epoch. A tree that has finished counts with its last value.
struct ForestPoint {
    LossPoint mean;
    float lowest = 0; ///< of the trees' total losses
    float highest = 0;
};

/// Enough for any plot.
constexpr std::size_t plottedPoints = 500;

/// At most about `most` points; of neighbouring epochs the one with the highest loss stands for them.
std::vector<ForestPoint> summarise(const History& history, std::size_t most);

/// How often a curve's loss rose to ten times its lowest so far, as a mean over the curves.
double meanSpikes(const History& history);

} // namespace indt
