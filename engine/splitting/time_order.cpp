#include "splitting/time_order.h"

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
        if (!holdsDatesOrYears(data.inputs[input], *data.values.columns[input]))
            continue;
        const auto [rises, falls] = changesDown(*data.values.columns[input]);
        const auto [against, along] = std::minmax(rises, falls);
        // A file may step back now and then, as where it begins again with the next shop or country.
        const bool ordered = data.rows() >= leastRows && along >= 9 * against;
        if (along > 0 && (!best || (ordered && along > mostSteps))) {
            best = {input, ordered, falls > rises};
            mostSteps = ordered ? along : 0;
        }
    }
    return best;
}

} // namespace indt
