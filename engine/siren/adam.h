#pragma once

#include "siren/kernels.h"

#include <algorithm>

namespace indt::siren {

class Adam {
public:
    Adam() = default;
    explicit Adam(std::size_t size) : first_(size), second_(size) {}

    /// Moves the weights, and clears the gradient for the next pass to add to.
    void step(std::span<float> weights, float* gradient, double rate) {
        firstPower_ *= firstDecay;
        secondPower_ *= secondDecay;
        const AdamStep step{static_cast<float>(rate / (1 - firstPower_)), static_cast<float>(1 / (1 - secondPower_)),
                            static_cast<float>(firstDecay), static_cast<float>(secondDecay)};
        applyAdam(step, weights, gradient, first_.data(), second_.data());
    }

private:
    static constexpr double firstDecay = 0.9;
    static constexpr double secondDecay = 0.999;

    Floats first_;
    Floats second_;

    double firstPower_ = 1;
    double secondPower_ = 1;
};

/// Falls from 1 to 0 as `progress` goes from 0 to 1.
inline double cosineDecay(double progress) {
    return 0.5 + 0.5 * std::cos(std::numbers::pi * std::min(progress, 1.0));
}

} // namespace indt::siren
