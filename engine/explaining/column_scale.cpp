#include "explaining/column_scale.h"

#include "base/digits.h"

#include <algorithm>

namespace indt {
namespace {

/// The least power of ten that makes every value whole, or 0.
double decimalDivisorOf(const std::vector<double>& values) {
    constexpr double finest = 1e9;
    constexpr double largestWhole = 1e15;
    double divisor = 1;
    double largest = 0;
    for (const double value : values) {
        if (!std::isfinite(value))
            continue;
        largest = std::max(largest, std::abs(value));
        while (divisor <= finest && std::round(value * divisor) / divisor != value)
            divisor *= 10;
        if (divisor > finest || largest * divisor > largestWhole)
            return 0;
    }
    return divisor;
}

} // namespace

ColumnScale::ColumnScale(const std::vector<double>& values, const ValueStyle& style)
    : spread_(spreadOf(values, allRows(values.size()))), multiple_(style.unit == Unit::Date ? secondsPerDay : 1),
      divisor_(decimalDivisorOf(values)) {
    for (const double value : values)
        if (std::isfinite(value)) {
            low_ = std::fmin(low_, value);
            high_ = std::fmax(high_, value);
        }
}

std::vector<double> ColumnScale::valuesFrom(double from, double to) const {
    const double direction = to < from ? -1 : 1;
    std::vector<double> values;
    if (divisor_ == 0) {
        const double reach = direction * std::min(std::abs(to - from), 1e-6 * spread_.deviation);
        const double near = from + reach / 4;
        const double far = from + reach * 3 / 4;
        values = {plainestBetween(std::min(near, far), std::max(near, far)), std::nextafter(from, to), to};
    } else {
        const double nearest = std::round(from * divisor_ / multiple_);
        for (const double further : {0, 1, 2})
            values.push_back((nearest + direction * further) * multiple_ / divisor_ + 0.0);
    }
    // A step that comes from a sum of columns is only known to rounding.
    const double slack = 1e-9 * spread_.deviation;
    std::erase_if(
        values, [&](double value) { return value < std::min(from, to) - slack || value > std::max(from, to) + slack; });
    return values;
}

ColumnScales scalesOf(const Dataset& data) {
    ColumnScales scales(data.inputs.size());
    for (std::size_t column = 0; column < scales.size(); ++column)
        if (data.inputs[column].kind == ColumnKind::Numeric)
            scales[column].emplace(*data.values.columns[column], data.inputs[column].style);
    return scales;
}

} // namespace indt
