#include "siren/kernels.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "siren/kernels/forward_in_double.cpp"
#include <hwy/foreach_target.h> // must come before highway.h

#include <hwy/highway.h>

// Vectors run along the samples, so each sum has the same order at any vector width.
HWY_BEFORE_NAMESPACE();
namespace indt::siren::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using WideTag = hn::CappedTag<double, lanes / 2>;
using Wide = hn::Vec<WideTag>;
constexpr WideTag wide;
constexpr std::size_t half = hn::MaxLanes(wide);
/// Activations have a row per unit, of two vectors of samples.
constexpr std::size_t samples = 2 * half;

/// Rounds twice, as the targets without a fused instruction must.
HWY_INLINE Wide multiplyAdd(Wide a, Wide b, Wide c) {
    return hn::Add(hn::Mul(a, b), c);
}

struct Layer {
    const double* weights;
    Block w;
    Block b;
};

template <std::size_t Units>
HWY_INLINE void sumUnits(const Layer& layer, std::size_t first, const double* in, double* out) {
    Wide sums[2 * Units]; // NOLINT(*-avoid-c-arrays): std::array drops a vector's alignment attributes
    for (std::size_t unit = 0; unit < Units; ++unit)
        sums[2 * unit] = sums[2 * unit + 1] = hn::Set(wide, layer.weights[layer.b.at(first + unit, 0)]);
    for (std::size_t column = 0; column < layer.w.columns; ++column, in += samples)
        for (std::size_t unit = 0; unit < Units; ++unit) {
            const Wide weight = hn::Set(wide, layer.weights[layer.w.at(first + unit, column)]);
            sums[2 * unit] = multiplyAdd(weight, hn::Load(wide, in), sums[2 * unit]);
            sums[2 * unit + 1] = multiplyAdd(weight, hn::Load(wide, in + half), sums[2 * unit + 1]);
        }
    for (std::size_t at = 0; at < 2 * Units; ++at)
        hn::Store(sums[at], wide, out + first * samples + at * half);
}

HWY_NOINLINE void sumLayer(const Layer& layer, const double* in, double* out) {
    std::size_t unit = 0;
    for (; unit + 4 <= layer.w.rows; unit += 4)
        sumUnits<4>(layer, unit, in, out);
    for (; unit < layer.w.rows; ++unit)
        sumUnits<1>(layer, unit, in, out);
}

/// Taylor's series of sin(2πr)/r in r², highest power first. For |r| ≤ ¼, the rest is below 1e-17.
constexpr auto sineSeries = [] {
    constexpr double turn = 2 * std::numbers::pi;
    std::array<double, 11> series{};
    double term = turn;
    for (std::size_t k = 1; k <= series.size(); ++k) {
        series[series.size() - k] = term;
        term *= -turn * turn / static_cast<double>(2 * k * (2 * k + 1));
    }
    return series;
}();

/// Replaces each x by sin(ωx). Highway's own sine is undefined for the large phases of a diverged network.
HWY_INLINE void takeSines(double* values, std::size_t count, double omega) {
    for (std::size_t i = 0; i < count; i += half) {
        const Wide turns = hn::Mul(hn::Load(wide, values + i), hn::Set(wide, omega / (2 * std::numbers::pi)));
        const Wide rest = hn::Sub(turns, hn::Round(turns));
        const Wide r = hn::CopySign(hn::Min(hn::Abs(rest), hn::Sub(hn::Set(wide, 0.5), hn::Abs(rest))), rest);
        const Wide square = hn::Mul(r, r);
        Wide sum = hn::Zero(wide);
        HWY_UNROLL(11)
        for (const double coefficient : sineSeries)
            sum = multiplyAdd(sum, square, hn::Set(wide, coefficient));
        hn::Store(hn::Mul(sum, r), wide, values + i);
    }
}

Doubles forwardKernel(const Shape& shape, const Doubles& weights, std::span<const float> inputs) {
    const std::vector<Block> blocks = shape.blocks();
    const std::size_t count = inputs.size() / shape.inputs;
    std::vector<double, AlignedAllocator<double>> in(samples * std::max({shape.inputs, shape.width, shape.outputs}));
    auto out = in;
    Doubles outputs(count * shape.outputs);
    for (std::size_t first = 0; first < count; first += samples) {
        const std::size_t taken = std::min(samples, count - first);
        for (std::size_t sample = 0; sample < taken; ++sample)
            for (std::size_t input = 0; input < shape.inputs; ++input)
                in[input * samples + sample] = inputs[(first + sample) * shape.inputs + input];
        for (std::size_t layer = 0; layer < 3; ++layer) {
            sumLayer({weights.data(), blocks[2 * layer], blocks[2 * layer + 1]}, in.data(), out.data());
            if (layer < 2)
                takeSines(out.data(), shape.width * samples, shape.omega);
            in.swap(out);
        }
        for (std::size_t sample = 0; sample < taken; ++sample)
            for (std::size_t output = 0; output < shape.outputs; ++output)
                outputs[(first + sample) * shape.outputs + output] = in[output * samples + sample];
    }
    return outputs;
}

} // namespace
} // namespace indt::siren::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace indt::siren {

HWY_EXPORT(forwardKernel);

Doubles forwardInDouble(const Shape& shape, const Doubles& weights, std::span<const float> inputs) {
    return HWY_DYNAMIC_DISPATCH(forwardKernel)(shape, weights, inputs);
}

} // namespace indt::siren
#endif
