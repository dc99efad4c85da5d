#include "fitting/meta_optimiser.h"

#include "siren/vectors.h"

#include <algorithm>

namespace indt {
namespace {

constexpr double outerRateRange = 600; // from its floor to its first cap
constexpr double hyperRate = 0.02;

constexpr float lowestLogRate = -20;
constexpr float highestLogRate = 4;

double dot(const PerHead<siren::Floats>& a, const PerHead<siren::Floats>& b) {
    double sum = 0;
    for (const Head head : heads)
        sum += siren::dot(a[head], b[head]);
    return sum;
}

} // namespace

MetaOptimiser::MetaOptimiser(MetaModel model, OuterRate outerRate, PerHead<double> pace)
    : model_(std::move(model)), pace_(pace), outerRate_(outerRate.first), outerCap_(outerRate.highest),
      outerFloor_(outerRate.highest / outerRateRange), real_(zerosLike(model_.start)) {
    for (const Head head : heads)
        for (const siren::Block& block : model_.start[head].shape.blocks())
            for (std::size_t at = 0; at < block.rows * block.columns; ++at)
                real_[head][block.at(at / block.columns, at % block.columns)] = 1;
    restart();
}

void MetaOptimiser::restart() {
    lastStep_ = logRates_ = zerosLike(model_.start);
    for (const Head head : heads) {
        std::transform(model_.rates[head].begin(), model_.rates[head].end(), logRates_[head].begin(),
                       [](float rate) { return rate > 0 ? std::log(rate) : lowestLogRate; });
        weightAdam_[head] = rateAdam_[head] = siren::Adam(logRates_[head].size());
    }
}

double MetaOptimiser::innerRate() const {
    return std::exp(dot(logRates_, real_) / dot(real_, real_));
}

void MetaOptimiser::retreat(const MetaModel& model) {
    model_ = model;
    outerCap_ = std::max(0.7 * outerCap_, outerFloor_);
    outerRate_ = std::max(outerRate_ / 4, outerFloor_);
    restart();
}

void MetaOptimiser::tuneOuterRate(const MetaGradient& gradient, double progress) {
    const double lengths = std::sqrt(dot(gradient.weights, gradient.weights) * dot(lastStep_, lastStep_));
    const double cosine = lengths > 0 ? dot(gradient.weights, lastStep_) / lengths : 0;
    const double cap = std::max(outerCap_ * siren::cosineDecay(progress), outerFloor_);
    // Noise between batches pushes the cosine below zero, so once the rate has reached half its cap it stays above
    // that.
    const double floor = std::clamp(cap / 2, outerFloor_, outerRate_ >= cap / 2 ? cap : outerFloor_);
    outerRate_ = std::clamp(outerRate_ * (1 + hyperRate * cosine), floor, cap);
}

void MetaOptimiser::step(MetaGradient& gradient, double progress) {
    tuneOuterRate(gradient, progress);
    // One shared rate gets the sum over all weights, and so its copies stay equal.
    const auto pooled = static_cast<float>(dot(gradient.rates, real_));
    for (const Head head : heads) {
        siren::Floats& weights = model_.start[head].weights;
        siren::Floats& rates = model_.rates[head];
        if (model_.kind == Rates::Scalar)
            std::fill(gradient.rates[head].begin(), gradient.rates[head].end(), pooled);
        lastStep_[head] = weights;
        weightAdam_[head].step(weights, gradient.weights[head].data(), outerRate_);
        siren::addScaled(lastStep_[head], weights, -1);
        rateAdam_[head].step(logRates_[head], gradient.rates[head].data(), pace_[head] * outerRate_);
        for (std::size_t i = 0; i < rates.size(); ++i) {
            logRates_[head][i] = std::clamp(logRates_[head][i], lowestLogRate, highestLogRate);
            rates[i] = std::exp(logRates_[head][i]);
        }
    }
}

} // namespace indt
