// Included once per SIMD target, so the guard toggles.
#if defined(INDT_PRIMITIVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INDT_PRIMITIVES_INL_H
#undef INDT_PRIMITIVES_INL_H
#else
#define INDT_PRIMITIVES_INL_H
#endif

#include "siren/kernels.h"

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace indt::siren::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, lanes>;
using Vec = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t step = hn::MaxLanes(tag);

/// A matrix that is read one number at a time, so that any strides do: a transpose costs nothing.
struct Strided {
    const float* data;
    std::size_t rowStride;
    std::size_t columnStride;
};

/// A matrix that is read in aligned vectors along its rows. A stride of 0 repeats one row.
struct RowsIn {
    const float* data;
    std::size_t stride;
};

struct RowsOut {
    float* data;
    std::size_t stride;

    operator RowsIn() const { return {data, stride}; }
    Strided plain() const { return {data, stride, 1}; }
    Strided transposed() const { return {data, 1, stride}; }
    float* row(std::size_t index) const { return data + index * stride; }
};

/// out = start + a·b, for `a` of rows × depth and `b` of depth × columns. A null `start` is zero.
struct Product {
    RowsOut out;
    RowsIn start;
    Strided a;
    RowsIn b;
    std::size_t rows;
    std::size_t depth;
    std::size_t columns;
};

/// Keeps Rows × Vectors sums in registers for the whole depth.
template <std::size_t Rows, std::size_t Vectors>
HWY_INLINE void multiplyTile(const Product& p, std::size_t row, std::size_t column) {
    Vec sums[Rows][Vectors]; // NOLINT(*-avoid-c-arrays): std::array drops a vector's alignment attributes
    for (std::size_t r = 0; r < Rows; ++r)
        for (std::size_t v = 0; v < Vectors; ++v)
            sums[r][v] = p.start.data == nullptr
                             ? hn::Zero(tag)
                             : hn::Load(tag, p.start.data + (row + r) * p.start.stride + column + v * step);
    const float* a = p.a.data + row * p.a.rowStride;
    const float* b = p.b.data + column;
    for (std::size_t k = p.depth; k > 0; --k, a += p.a.columnStride, b += p.b.stride)
        for (std::size_t r = 0; r < Rows; ++r) {
            const Vec factor = hn::Set(tag, a[r * p.a.rowStride]);
            for (std::size_t v = 0; v < Vectors; ++v)
                sums[r][v] = hn::MulAdd(factor, hn::Load(tag, b + v * step), sums[r][v]);
        }
    for (std::size_t r = 0; r < Rows; ++r)
        for (std::size_t v = 0; v < Vectors; ++v)
            hn::Store(sums[r][v], tag, p.out.row(row + r) + column + v * step);
}

template <std::size_t Vectors>
HWY_INLINE void multiplyColumns(const Product& p, std::size_t column) {
    constexpr std::size_t tall = step == 16 || Vectors == 1 ? 8 : 6; // AVX-512 has 32 registers, the others 16
    std::size_t row = 0;
    for (; row + tall <= p.rows; row += tall)
        multiplyTile<tall, Vectors>(p, row, column);
    for (; row + 4 <= p.rows; row += 4)
        multiplyTile<4, Vectors>(p, row, column);
    for (; row + 2 <= p.rows; row += 2)
        multiplyTile<2, Vectors>(p, row, column);
    if (row < p.rows)
        multiplyTile<1, Vectors>(p, row, column);
}

/// Writes whole vectors, so up to the padded number of columns. Taken by value: stores then cannot alias it.
HWY_NOINLINE inline void multiply(const Product product) {
    const Product p = product;
    std::size_t column = 0;
    for (; column + step < p.columns; column += 2 * step)
        multiplyColumns<2>(p, column);
    if (column < p.columns)
        multiplyColumns<1>(p, column);
}

/// Adds the sum of the rows to `sums`.
HWY_INLINE void addRows(RowsIn matrix, std::size_t rows, std::size_t columns, float* sums) {
    for (std::size_t column = 0; column < columns; column += step) {
        Vec even = hn::Load(tag, sums + column);
        Vec odd = rows % 2 == 1 ? hn::Load(tag, matrix.data + (rows - 1) * matrix.stride + column) : hn::Zero(tag);
        for (std::size_t row = 0; row + 1 < rows; row += 2) {
            even = hn::Add(even, hn::Load(tag, matrix.data + row * matrix.stride + column));
            odd = hn::Add(odd, hn::Load(tag, matrix.data + (row + 1) * matrix.stride + column));
        }
        hn::Store(hn::Add(even, odd), tag, sums + column);
    }
}

/// Transposes rows × `from.stride`; the rest of each row of `to` becomes zero.
HWY_INLINE void transpose(RowsIn from, std::size_t rows, RowsOut to) {
    std::size_t row = 0;
#if HWY_TARGET != HWY_SCALAR
    const hn::Full128<float> quad;
    for (; row + 4 <= rows; row += 4)
        for (std::size_t column = 0; column < from.stride; column += 4) {
            const float* in = from.data + row * from.stride + column;
            const auto r0 = hn::Load(quad, in);
            const auto r1 = hn::Load(quad, in + from.stride);
            const auto r2 = hn::Load(quad, in + 2 * from.stride);
            const auto r3 = hn::Load(quad, in + 3 * from.stride);
            const auto low02 = hn::InterleaveLower(quad, r0, r2);
            const auto low13 = hn::InterleaveLower(quad, r1, r3);
            const auto high02 = hn::InterleaveUpper(quad, r0, r2);
            const auto high13 = hn::InterleaveUpper(quad, r1, r3);
            hn::Store(hn::InterleaveLower(quad, low02, low13), quad, to.row(column) + row);
            hn::Store(hn::InterleaveUpper(quad, low02, low13), quad, to.row(column + 1) + row);
            hn::Store(hn::InterleaveLower(quad, high02, high13), quad, to.row(column + 2) + row);
            hn::Store(hn::InterleaveUpper(quad, high02, high13), quad, to.row(column + 3) + row);
        }
#endif
    for (std::size_t column = 0; row < to.stride && column < from.stride; ++column) {
        for (std::size_t first = row / step * step; first < to.stride; first += step) {
            const auto done = hn::FirstN(tag, row > first ? row - first : 0);
            hn::Store(hn::IfThenElseZero(done, hn::Load(tag, to.row(column) + first)), tag, to.row(column) + first);
        }
        for (std::size_t rest = row; rest < rows; ++rest)
            to.row(column)[rest] = from.data[rest * from.stride + column];
    }
}

HWY_INLINE Vec polynomial(Vec x, const std::array<float, 5>& c) {
    Vec sum = hn::Set(tag, c[4]);
    for (std::size_t power = 4; power-- > 0;)
        sum = hn::MulAdd(sum, x, hn::Set(tag, c[power]));
    return sum;
}

/// Replaces each x by sin(ωx) and writes its slope ω·cos(ωx), both from one range reduction.
HWY_INLINE void activate(float* HWY_RESTRICT values, float* HWY_RESTRICT slopes, std::size_t count, double omega) {
    // Fits to sin(πr)/r and cos(πr) in r², within 6e-8 for |r| ≤ ½.
    constexpr std::array sine{3.14159258F, -5.16770688F, 2.55003138F, -0.598045174F, 0.0772201291F};
    const auto w = static_cast<float>(omega);
    const std::array slope{w * 0.999999953F, w * -4.93479286F, w * 4.05841191F, w * -1.33188017F, w * 0.219696790F};
    const Vec halfTurns = hn::Set(tag, static_cast<float>(omega / std::numbers::pi));
    const Vec rounder = hn::Set(tag, 0x1.8p23F); // adding it leaves the nearest whole number in the lowest bits
    const hn::RebindToUnsigned<Tag> bits;
    for (std::size_t i = 0; i < count; i += step) {
        const Vec x = hn::Load(tag, values + i);
        const Vec shifted = hn::MulAdd(x, halfTurns, rounder);
        const Vec r = hn::MulAdd(x, halfTurns, hn::Sub(rounder, shifted));
        const Vec sign = hn::BitCast(tag, hn::ShiftLeft<31>(hn::BitCast(bits, shifted)));
        const Vec square = hn::Mul(r, r);
        hn::Store(hn::Mul(hn::Xor(r, sign), polynomial(square, sine)), tag, values + i);
        hn::Store(hn::Xor(polynomial(square, slope), sign), tag, slopes + i);
    }
}

HWY_INLINE void multiplyEach(const float* a, const float* b, float* out, std::size_t count) {
    for (std::size_t i = 0; i < count; i += step)
        hn::Store(hn::Mul(hn::Load(tag, a + i), hn::Load(tag, b + i)), tag, out + i);
}

} // namespace indt::siren::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
