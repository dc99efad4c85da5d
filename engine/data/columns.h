#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

// Typed columns, whatever file they came from.
namespace indt {

enum class Task { Classification, Regression };
enum class ColumnKind { Numeric, Categorical };

/// A column's numbers or category numbers. Shared and never changed, so that no later step copies a column.
using Values = std::shared_ptr<const std::vector<double>>;
constexpr double missingValue = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Empty for a column that is not there.
inline std::span<const double> spanOf(const Values& values) {
    return values ? std::span<const double>(*values) : std::span<const double>();
}

/// Each category number replaced by its entry in the list.
inline Values mapped(const Values& values, const std::vector<double>& replacements) {
    std::vector<double> result = *values;
    for (double& value : result)
        value = std::isnan(value) ? value : replacements[static_cast<std::size_t>(value)];
    return std::make_shared<const std::vector<double>>(std::move(result));
}

/// The values that occur, ascending, and the column with each value replaced by its position among them.
struct RankedValues {
    std::vector<double> distinct;
    Values ranks;
};

RankedValues ranked(const std::vector<double>& values);

/// The least and the greatest value that is present. Both are NaN if none is.
std::pair<double, double> rangeOf(const std::vector<double>& values);

/// Whether the values that are present are all whole numbers from 1800 to 2199.
bool areYears(const std::vector<double>& values);

using Row = std::uint32_t;
using Rows = std::vector<Row>;

inline Rows allRows(std::size_t count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// The values of these rows, in their order. A row may stand several times.
Values selectRows(const Values& values, const Rows& rows);

/// Columns of equal length, read by column and row.
struct Matrix {
    std::vector<Values> columns;

    std::size_t rows() const { return columns.empty() ? 0 : columns.front()->size(); }
    double at(std::size_t row, std::size_t column) const { return (*columns[column])[row]; }
    /// These rows alone, numbered from 0.
    Matrix gathered(const Rows& rows) const;
};

} // namespace indt
