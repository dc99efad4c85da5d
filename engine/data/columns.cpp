#include "data/columns.h"

#include <algorithm>

namespace indt {

RankedValues ranked(const std::vector<double>& values) {
    std::vector<double> distinct = values;
    std::erase_if(distinct, [](double value) { return std::isnan(value); });
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    std::vector<double> ranks = values;
    for (double& value : ranks)
        if (!std::isnan(value))
            value = static_cast<double>(std::ranges::lower_bound(distinct, value) - distinct.begin());
    return {std::move(distinct), std::make_shared<const std::vector<double>>(std::move(ranks))};
}

std::pair<double, double> rangeOf(const std::vector<double>& values) {
    double low = missingValue;
    double high = missingValue;
    for (const double value : values) {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    return {low, high};
}

bool areYears(const std::vector<double>& values) {
    return std::ranges::all_of(values, [](double value) {
        return std::isnan(value) || (value >= 1800 && value < 2200 && value == std::floor(value));
    });
}

Values selectRows(const Values& values, const Rows& rows) {
    if (rows.size() == values->size() && std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end())
        return values;
    std::vector<double> selected(rows.size());
    std::transform(rows.begin(), rows.end(), selected.begin(), [&](Row row) { return (*values)[row]; });
    return std::make_shared<const std::vector<double>>(std::move(selected));
}

Matrix Matrix::gathered(const Rows& rows) const {
    Matrix some;
    for (const Values& column : columns)
        some.columns.push_back(selectRows(column, rows));
    return some;
}

} // namespace indt
