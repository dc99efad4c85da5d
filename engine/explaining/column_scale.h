#pragma once

#include "data/dataset.h"
#include "data/schema.h"

namespace indt {

/// The values that a numeric column of the data can hold: those in its range, with no more decimals than it has. So a
/// count stays whole, and a date a day.
class ColumnScale {
public:
    /// All that a scale knows of its column.
    struct Figures {
        double standIn = missingValue;
        double low = missingValue;
        double high = missingValue;
        Spread spread;
        double multiple = 1; ///< a value is a whole number times this, divided by the next
        double divisor = 0;  ///< 0 if the values have too many decimals to be on a grid
    };

    explicit ColumnScale(const Figures& figures) : figures_(figures) {}
    /// A stand-in is a number such as -999 that means a missing value.
    ColumnScale(std::vector<double> values, const ValueStyle& style, double standIn = missingValue);

    const Figures& figures() const { return figures_; }
    /// Whether a distance can be measured from this cell.
    bool isNumber(double cell) const { return std::isfinite(cell) && cell != figures_.standIn; }

    /// Both are NaN if no value is finite.
    double low() const { return figures_.low; }
    double high() const { return figures_.high; }
    /// Without wild values, one of which would make every change of the column seem small.
    const Spread& spread() const { return figures_.spread; }

    /// Up to three values from `from` to `to`, which may be lower, with the nearest to `from` first. Which side a
    /// threshold itself is on is left to the caller to find.
    std::vector<double> valuesFrom(double from, double to) const;

private:
    Figures figures_;
};

/// One for each input, and none for a column of categories.
using ColumnScales = std::vector<std::optional<ColumnScale>>;

ColumnScales scalesOf(const Dataset& data, const Schema& schema);

} // namespace indt
