#include "base/digits.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace indt {

double roundedToDigits(double value, int digits) {
    if (digits >= std::numeric_limits<double>::max_digits10)
        return value;
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific, digits - 1).ptr;
    std::from_chars(text.data(), end, value); // which leaves the value as it is, should the rounded one be too large
    return value;
}

double doubleAt(std::int64_t ordinal) {
    return ordinal < 0 ? -std::bit_cast<double>(-ordinal) : std::bit_cast<double>(ordinal);
}

double plainestBetween(double low, double high) {
    if (low <= 0 && high >= 0)
        return 0;
    const double middle = doubleAt(ordinalOf(low) + (ordinalOf(high) - ordinalOf(low)) / 2);
    for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits)
        if (const double rounded = roundedToDigits(middle, digits); rounded >= low && rounded <= high)
            return rounded;
    return middle;
}

} // namespace indt
