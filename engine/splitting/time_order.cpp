#include "splitting/time_order.h"

#include "base/text.h"
#include "data/name_words.h"

#include <algorithm>

namespace indt {
namespace {

/// Whole numbers such as 20190914.
bool areCompactDates(const std::vector<double>& values) {
    return std::ranges::all_of(values, [](double value) {
        const double day = std::fmod(value, 100);
        const double month = std::fmod(std::floor(value / 100), 100);
        return std::isnan(value) || (value > 19e6 && value < 22e6 && day == std::floor(day) && day >= 1 && day <= 31 &&
                                     month >= 1 && month <= 12);
    });
}

bool holdsDatesOrYears(const InputColumn& column, const std::vector<double>& values) {
    if (column.kind != ColumnKind::Numeric || !column.style.sign.empty() || column.style.unit == Unit::Time)
        return false;
    return column.style.isTime() || namesTime(column.name) || areYears(values) || areCompactDates(values);
}

/// A file of a single year runs by its months.
bool holdsMonthsOfOneYear(const Dataset& data, std::size_t input) {
    if (data.inputs[input].kind != ColumnKind::Numeric || !sameLetters(data.inputs[input].name, "month"))
        return false;
    return std::ranges::any_of(allRows(data.inputs.size()), [&](Row other) {
        if (!namesTime(data.inputs[other].name))
            return false;
        const auto [low, high] = rangeOf(*data.values.columns[other]);
        return low == high;
    });
}

/// A date that few rows have, such as that of a cancellation, does not say when the others happened.
bool isNearlyFull(const std::vector<double>& values) {
    return 10 * std::ranges::count_if(values, [](double value) { return std::isnan(value); }) <= std::ssize(values);
}

struct Changes {
    std::size_t rises = 0;
    std::size_t falls = 0;
};

Changes changesDown(const std::vector<double>& values) {
    Changes changes;
    double before = missingValue;
    for (const double value : values) {
        changes.rises += value > before ? 1 : 0;
        changes.falls += value < before ? 1 : 0;
        before = std::isnan(value) ? before : value;
    }
    return changes;
}

} // namespace

std::optional<TimeColumn> timeColumnOf(const Dataset& data) {
    constexpr std::size_t leastRows = 10; // fewer may be in order by chance
    std::optional<TimeColumn> best;
    std::size_t mostSteps = 0;
    for (std::size_t input = 0; input < data.inputs.size(); ++input) {
        const std::vector<double>& values = *data.values.columns[input];
        if (!(holdsDatesOrYears(data.inputs[input], values) || holdsMonthsOfOneYear(data, input)) ||
            !isNearlyFull(values))
            continue;
        const auto [rises, falls] = changesDown(values);
        const auto [against, along] = std::minmax(rises, falls);
        // A file may step back now and then, as where it begins again with the next shop or country.
        // If it does so often, only many changes rule chance out.
        const bool often =
            along >= 2 * against && std::pow(along - against, 2) > 16.0 * static_cast<double>(along + against);
        const bool ordered = data.rows() >= leastRows && (along >= 9 * against || often);
        if (along > 0 && (!best || (ordered && along > mostSteps))) {
            best = {input, ordered, falls > rises};
            mostSteps = ordered ? along : 0;
        }
    }
    return best;
}

} // namespace indt
