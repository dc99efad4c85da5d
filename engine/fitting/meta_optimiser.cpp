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
    lastStep_ = zerosLike(model_.start);
    logRates_ = model_.rates;
    for (const Head head : heads) {
        for (siren::Floats& set : logRates_[head])
            for (float& rate : set)
                rate = rate > 0 ? std::log(rate) : lowestLogRate;
        weightAdam_[head] = siren::Adam(lastStep_[head].size());
        rateAdam_[head].assign(logRates_[head].size(), weightAdam_[head]);
    }
}

double MetaOptimiser::sumOf(const PerHead<std::vector<siren::Floats>>& perRate) const {
    double sum = 0;
    for (const Head head : heads)
        for (const siren::Floats& set : perRate[head])
            sum += siren::dot(set, real_[head]);
    return sum;
}

double MetaOptimiser::innerRate() const {
    return std::exp(sumOf(logRates_) / dot(real_, real_) / static_cast<double>(logRates_[FeatureHead].size()));
}

void MetaOptimiser::retreat(const MetaModel& model) {
    model_ = model;
    outerCap_ = std::max(0.7 * outerCap_, outerFloor_);
    outerRate_ = std::max(outerRate_ / 4, outerFloor_);
    restart();
}

void MetaOptimiser::tuneOuterRate(const MetaGradient& gradient, double cooling) {
    const double lengths = std::sqrt(dot(gradient.weights, gradient.weights) * dot(lastStep_, lastStep_));
    const double cosine = lengths > 0 ? dot(gradient.weights, lastStep_) / lengths : 0;
    const double cap = std::max(outerCap_ * siren::cosineDecay(cooling), outerFloor_);
    // Noise between batches pushes the cosine below zero, so once the rate has reached half its cap it stays above
    // that.
    const double floor = std::clamp(cap / 2, outerFloor_, outerRate_ >= cap / 2 ? cap : outerFloor_);
    outerRate_ = std::clamp(outerRate_ * (1 + hyperRate * cosine), floor, cap);
}

void MetaOptimiser::step(MetaGradient& gradient, double cooling) {
    tuneOuterRate(gradient, cooling);
    // One shared rate gets the sum over all weights, and so its copies stay equal.
    const auto pooled = static_cast<float>(model_.kind == Rates::Scalar ? sumOf(gradient.logRates) : 0);
    for (const Head head : heads) {
        siren::Floats& weights = model_.start[head].weights;
        lastStep_[head] = weights;
        weightAdam_[head].step(weights, gradient.weights[head].data(), outerRate_);
        siren::addScaled(lastStep_[head], weights, -1);
        for (std::size_t set = 0; set < logRates_[head].size(); ++set) {
            siren::Floats& logRates = logRates_[head][set];
            if (model_.kind == Rates::Scalar)
                std::ranges::fill(gradient.logRates[head][set], pooled);
            rateAdam_[head][set].step(logRates, gradient.logRates[head][set].data(), pace_[head] * outerRate_);
            for (std::size_t i = 0; i < logRates.size(); ++i) {
                logRates[i] = std::clamp(logRates[i], lowestLogRate, highestLogRate);
                model_.rates[head][set][i] = std::exp(logRates[i]);
            }
        }
    }
}

} // namespace indt
