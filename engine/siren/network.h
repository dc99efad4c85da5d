#pragma once

#include "base/random.h"

#include <algorithm>
#include <new>
#include <span>

/// Sine networks with two hidden layers. Nothing here knows about trees.
namespace indt::siren {

/// SIREN's own.
constexpr double usualOmega = 30;
/// Rows are padded to this many floats, the widest vector. Padding holds zeros, and its gradient is zero.
constexpr std::size_t lanes = 16;

constexpr std::size_t padded(std::size_t count) {
    return (count + lanes - 1) / lanes * lanes;
}

template <class T>
struct AlignedAllocator {
    using value_type = T;
    static constexpr std::align_val_t alignment{lanes * sizeof(float)};

    AlignedAllocator() = default;
    template <class Other>
    explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}
    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
    void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
    bool operator==(const AlignedAllocator&) const = default;
};

using Floats = std::vector<float, AlignedAllocator<float>>;
using Doubles = std::vector<double>;

inline Doubles widened(std::span<const float> weights) {
    return {weights.begin(), weights.end()};
}

/// One of a network's six arrays within its buffer, seen as outputs × inputs. A bias has one column.
struct Block {
    const char* name;
    std::size_t offset;
    std::size_t rows;
    std::size_t columns;
    std::size_t rowStride;
    std::size_t columnStride;

    std::size_t at(std::size_t row, std::size_t column) const {
        return offset + row * rowStride + column * columnStride;
    }
};

/// A network's sizes, and where its arrays lie in one contiguous buffer.
struct Shape {
    std::size_t inputs = 1;
    std::size_t width = 32;
    std::size_t outputs = 1;
    double omega = usualOmega; ///< a sine layer is sin(ω(Wx + b))

    std::size_t stride() const { return padded(width); }
    // w1 starts the buffer, a row per input. w2 and w3 have a row per output.
    std::size_t b1() const { return inputs * stride(); }
    std::size_t w2() const { return b1() + stride(); }
    std::size_t b2() const { return w2() + stride() * stride(); }
    std::size_t w3() const { return b2() + stride(); }
    std::size_t b3() const { return w3() + outputs * stride(); }
    std::size_t size() const { return b3() + padded(outputs); }

    /// w1, b1, w2, b2, w3, b3, without padding.
    std::vector<Block> blocks() const;
    std::size_t hiddenParameters() const { return (inputs + width + 2) * width; }
    std::size_t outputParameters() const { return (width + 1) * outputs; }

    bool operator==(const Shape&) const = default;
};

struct Network {
    Shape shape;
    Floats weights;
};

/// SIREN's initialisation. The first layer is uniform within ±`firstLimit`, by default 1/inputs.
Network randomNetwork(Shape shape, Random& random, double firstLimit = 0);

enum class Objective {
    CrossEntropy,
    SquaredError,
    SquaredHinge ///< the square of `shortfall`, for outputs whose sign is what counts
};

/// The output less its target, or 0 once the output has passed the target, as seen from zero. A target of 0 is always
/// met.
template <class Number>
constexpr Number shortfall(Number output, Number target) {
    return (output - target) * target >= 0 ? 0 : output - target;
}

/// Samples and their right answers. The loss is `weight` times the mean over samples.
struct Batch {
    Objective objective = Objective::SquaredError;
    std::size_t count = 0;
    std::vector<float> inputs;         ///< count × inputs
    std::vector<std::uint32_t> labels; ///< for cross-entropy
    std::vector<float> targets;        ///< for the others: count × outputs
    float weight = 1;
    /// Optional: how many of each sample's first inputs are zero. The kernels skip those that neighbours share.
    std::vector<std::uint8_t> leadingZeros;

    /// The fewest among so many samples from `first`.
    std::size_t zerosAmong(std::size_t first, std::size_t samples) const {
        return leadingZeros.empty() ? 0 : std::ranges::min(std::span(leadingZeros).subspan(first, samples));
    }
};

} // namespace indt::siren
