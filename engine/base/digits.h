#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

// Doubles by their decimal digits, and by their order. Every machine gives the same bits.
namespace indt {

/// The double nearest to the value's first so many significant digits.
double roundedToDigits(double value, int digits);

/// A number's place among all doubles. Neighbours differ by 1, and both zeros have the place 0.
inline std::int64_t ordinalOf(double value) {
    const auto size = std::bit_cast<std::int64_t>(std::abs(value));
    return value < 0 ? -size : size;
}
double doubleAt(std::int64_t ordinal);

/// A number with few digits from `low` to `high`, both included: 0 if it is there, and otherwise the double in the
/// middle of their places, rounded as far as it can be without leaving them.
double plainestBetween(double low, double high);

} // namespace indt
