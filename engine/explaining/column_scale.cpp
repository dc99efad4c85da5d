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
        largest = std::max(largest, std::abs(value));
        while (divisor <= finest && std::round(value * divisor) / divisor != value)
            divisor *= 10;
        if (divisor > finest || largest * divisor > largestWhole)
            return 0;
    }
    return divisor;
}

/// A value is wild if it lies beyond the middle 98% by more than ten times their range.
void dropWildValues(std::vector<double>& values) {
    if (values.size() < 10)
        return;
    const auto valueAt = [&](std::size_t rank) {
        std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
        return values[rank];
    };
    const std::size_t tail = (values.size() + 99) / 100;
    const double low = valueAt(tail);
    const double high = valueAt(values.size() - 1 - tail);
    if (const double room = 10 * (high - low); room > 0)
        std::erase_if(values, [&](double value) { return value < low - room || value > high + room; });
}

} // namespace

ColumnScale::ColumnScale(std::vector<double> values, const ValueStyle& style, double standIn)
    : figures_{.standIn = standIn, .multiple = style.unit == Unit::Date ? double{secondsPerDay} : 1} {
    std::erase_if(values, [this](double value) { return !isNumber(value); });
    std::tie(figures_.low, figures_.high) = rangeOf(values);
    dropWildValues(values);
    figures_.spread = spreadOf(values, allRows(values.size()));
    figures_.divisor = decimalDivisorOf(values);
}

std::vector<double> ColumnScale::valuesFrom(double from, double to) const {
    const double direction = to < from ? -1 : 1;
    const double size = from == 0 ? figures_.spread.deviation : std::min(std::abs(from), figures_.spread.deviation);
    std::vector<double> values;
    if (figures_.divisor == 0) {
        const double reach = direction * std::min(std::abs(to - from), 1e-6 * size);
        const double near = from + reach / 4;
        const double far = from + reach * 3 / 4;
        values = {plainestBetween(std::min(near, far), std::max(near, far)), std::nextafter(from, to), to};
    } else {
        const double nearest = std::round(from * figures_.divisor / figures_.multiple);
        for (const double further : {0, 1, 2})
            values.push_back((nearest + direction * further) * figures_.multiple / figures_.divisor + 0.0);
    }
    // A step that comes from a sum of columns is only known to rounding.
    const double slack = 1e-9 * figures_.spread.deviation;
    std::erase_if(
        values, [&](double value) { return value < std::min(from, to) - slack || value > std::max(from, to) + slack; });
    return values;
}

ColumnScales scalesOf(const Dataset& data, const Schema& schema) {
    std::vector<double> standIns(data.inputs.size(), missingValue);
    for (const auto& [column, marker] : schema.missingMarkers)
        if (marker != 0) // a sparse matrix leaves out its zeros, but they are true values
            standIns[column] = marker;
    ColumnScales scales(data.inputs.size());
    for (std::size_t column = 0; column < scales.size(); ++column)
        if (data.inputs[column].kind == ColumnKind::Numeric)
            scales[column].emplace(*data.values.columns[column], data.inputs[column].style, standIns[column]);
    return scales;
}

} // namespace indt
