#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace indt {

/// Each use of randomness has a stream of its own, so that none disturbs another.
enum class Stream : std::uint64_t {
    Split = 1,
    Growth,
    Weights,
    Batches,
    NewTrees,
    Codes,
    Proposals,
    TaughtRows,
    ExplainedRows
};

/// SplitMix64. The standard distributions are avoided because their output differs between libraries.
class Random {
public:
    explicit Random(std::uint64_t seed, Stream stream = Stream::Split, std::uint64_t item = 0) : state_(seed) {
        state_ = next() ^ static_cast<std::uint64_t>(stream);
        state_ = next() ^ item;
    }

    std::uint64_t next() { return mixed(state_ += 0x9e3779b97f4a7c15U); }

    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// Uniform in [0, 1).
    double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    /// Uniform in [-limit, limit).
    double within(double limit) { return (2 * unit() - 1) * limit; }
    /// Uniform in [0, count).
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(unit() * static_cast<double>(count)); }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - unit()));
        return radius * std::cos(2 * std::numbers::pi * unit());
    }

    template <class T>
    void shuffle(std::vector<T>& items) {
        for (std::size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[below(left)]);
    }

private:
    std::uint64_t state_;
};

} // namespace indt
