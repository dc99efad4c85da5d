#pragma once

#include "siren/kernels.h"

#include <algorithm>

namespace indt::siren {

class Adam {
public:
    Adam() = default;
    explicit Adam(std::size_t size) : first_(size), second_(size) {}

    /// A run of weights with a rate of its own. It starts where the last one ended, and ends on a multiple of `lanes`.
    struct Stretch {
        std::size_t end;
        double rate;
    };

    /// Moves the weights, and clears the gradient for the next pass to add to.
    void step(std::span<float> weights, float* gradient, std::initializer_list<Stretch> stretches) {
        firstPower_ *= firstDecay;
        secondPower_ *= secondDecay;
        std::size_t at = 0;
        for (const auto [end, rate] : stretches) {
            const AdamStep step{static_cast<float>(rate / (1 - firstPower_)),
                                static_cast<float>(1 / (1 - secondPower_)), static_cast<float>(firstDecay),
                                static_cast<float>(secondDecay)};
            applyAdam(step, weights.subspan(at, end - at), gradient + at, first_.data() + at, second_.data() + at);
            at = end;
        }
    }

    void step(std::span<float> weights, float* gradient, double rate) {
        step(weights, gradient, {{weights.size(), rate}});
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
