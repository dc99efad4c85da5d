#include "reading/columns/row_weights.h"

#include "base/text.h"

namespace indt {

std::optional<Error> problemWithWeights(const Table& table, std::size_t position, const std::vector<double>& target) {
    constexpr double lightest = 1e-30; // so that squares and ratios of weights stay among the doubles
    constexpr double heaviest = 1e30;
    const Column& column = table.columns[position];
    const Place place{table.source, 0, column.name};
    if (column.problem)
        return column.problem;
    if (column.kind != ColumnKind::Numeric || column.style.isTime())
        return Error(place,
                     "weights must be numbers, and this column holds text or dates. Give other {weights}."_message);
    bool anyCounts = false;
    for (std::size_t row = 0; row < target.size(); ++row) {
        const double weight = (*column.values)[row];
        if (std::isnan(target[row]) || weight == 0)
            continue;
        if (!(weight >= lightest && weight <= heaviest))
            return Error(place, "row " + countText(row + 1) + " of the data has " +
                                    (std::isnan(weight) ? "no weight" : "the weight " + roundedText(weight)) +
                                    ". Give each row a weight from 1e-30 to 1e30, or 0 to leave it out.");
        anyCounts = true;
    }
    if (!anyCounts)
        return Error(place, "every weight is 0, so no row counts. Give other {weights}."_message);
    return std::nullopt;
}

} // namespace indt
