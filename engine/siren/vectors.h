#pragma once

#include "siren/network.h"

#include <array>
#include <numeric>

namespace indt::siren {

/// The sizes are a multiple of `lanes`.
inline double dot(std::span<const float> a, std::span<const float> b) {
    // Sums per lane, which the compiler may vectorise without reordering anything.
    std::array<float, lanes> sums{};
    for (std::size_t i = 0; i < a.size(); i += lanes)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            sums[lane] += a[i + lane] * b[i + lane];
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// to += factor · from
inline void addScaled(std::span<float> to, std::span<const float> from, double factor) {
    const auto scale = static_cast<float>(factor);
    for (std::size_t i = 0; i < to.size(); ++i)
        to[i] += scale * from[i];
}

} // namespace indt::siren
