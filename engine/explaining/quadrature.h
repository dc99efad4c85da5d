#pragma once

#include "data/limits.h"

#include <array>

namespace indt {

/// Gauss-Legendre points and weights on [0, 1]. So many points integrate any polynomial below twice their number in
/// degree exactly. The places behind them hold the point ½ with no weight, so that whole vectors can be read.
struct Quadrature {
    static constexpr std::size_t room = 32;
    static_assert(2 * room >= limits::depth);

    std::size_t size = 0;
    alignas(64) std::array<double, room> points{};
    alignas(64) std::array<double, room> weights{};
    alignas(64) std::array<double, room> rests{};   ///< 1 - point
    alignas(64) std::array<double, room> strayed{}; ///< -1 / (1 - point); see `shapley_kernel.h`
};

/// The smallest rule that is exact for a tree with at most so many different features on a path.
const Quadrature& quadratureFor(std::size_t featuresOnPath);

} // namespace indt
