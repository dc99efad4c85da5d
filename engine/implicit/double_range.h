#pragma once

#include "base/digits.h"

#include <algorithm>

namespace indt {

/// Consecutive doubles. Words spell a number that lies between two points of a grid by narrowing such a range, a part
/// at a time, until the number is the range's plainest. So a number with few digits takes few words, and any double
/// can be spelt.
class DoubleRange {
public:
    /// Parts hold equally many doubles, which makes them even in a narrow range and geometric in a wide one.
    static constexpr std::uint32_t parts = 2'048;
    /// So many narrowings leave one double of any range.
    static constexpr std::size_t mostNarrowings = 6;

    DoubleRange() = default;
    /// From `low` to just below `high`.
    DoubleRange(double low, double high) : first_(ordinalOf(low)), last_(ordinalOf(high) - 1) {}

    double plainest() const { return plainestBetween(doubleAt(first_), doubleAt(last_)); }
    std::uint32_t partOf(double value) const {
        return static_cast<std::uint32_t>(offsetOf(ordinalOf(value)) / partSize());
    }

    /// A part past the range's end counts as the last.
    void narrowTo(std::uint32_t part) {
        const std::uint64_t size = partSize();
        const std::uint64_t skipped = std::min<std::uint64_t>(part, offsetOf(last_) / size) * size;
        const std::uint64_t kept = std::min(size - 1, offsetOf(last_) - skipped);
        first_ = static_cast<std::int64_t>(static_cast<std::uint64_t>(first_) + skipped);
        last_ = first_ + static_cast<std::int64_t>(kept);
    }

private:
    /// Unsigned, since a range across 0 may hold more doubles than a signed number counts.
    std::uint64_t offsetOf(std::int64_t ordinal) const {
        return static_cast<std::uint64_t>(ordinal) - static_cast<std::uint64_t>(first_);
    }
    std::uint64_t partSize() const { return offsetOf(last_) / parts + 1; }

    std::int64_t first_ = 0;
    std::int64_t last_ = 0;
};

} // namespace indt
