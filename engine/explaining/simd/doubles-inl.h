// Included once per SIMD target, so the guard toggles.
#if defined(INDT_DOUBLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INDT_DOUBLES_INL_H
#undef INDT_DOUBLES_INL_H
#else
#define INDT_DOUBLES_INL_H
#endif

#include "explaining/shapley_kernel.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace indt::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> doubles;
using Doubles = hn::Vec<decltype(doubles)>;
constexpr std::size_t lanes = hn::MaxLanes(doubles);

HWY_INLINE Doubles all(double value) {
    return hn::Set(doubles, value);
}

HWY_INLINE Doubles load(const double* from) {
    return hn::Load(doubles, from);
}

HWY_INLINE void store(Doubles value, double* to) {
    hn::Store(value, doubles, to);
}

constexpr std::size_t inWholeVectors(std::size_t count) {
    return (count + lanes - 1) / lanes * lanes;
}

/// Room for so many numbers, at the start of a cache line.
inline double* alignedStack(ShapleyRoom& room, std::size_t count) {
    constexpr std::size_t line = 64;
    room.stack.resize(std::max(room.stack.size(), count + line / sizeof(double)));
    void* start = room.stack.data();
    std::size_t space = room.stack.size() * sizeof(double);
    return static_cast<double*>(std::align(line, count * sizeof(double), start, space));
}

} // namespace indt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
