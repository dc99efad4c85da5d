#pragma once

#include "reading/cells/cells.h"
#include "reading/cells/times.h"

#include <set>

namespace indt {

/// Finds the one reading that suits all of a column's dates or times.
class TimeTally {
public:
    /// What is given rules out the other readings.
    TimeTally(std::optional<Unit> unit, std::optional<DateOrder> order);

    /// Returns the cell's value under the first reading that is allowed and makes sense of it.
    double add(const TimeCell& cell, std::string_view text, std::size_t line, Row row);
    /// Puts the best reading's values in place of those that `add` returned. False if that changed none.
    bool correct(std::vector<double>& values) const;

    bool unmistakable() const { return unmistakable_; }

    /// The cells that even the best reading makes no sense of.
    const CellCount& misfits() const { return readings_[best()].misfits; }
    /// Cells that another reading, just as good, takes for other days.
    CellCount doubtful() const;
    /// Years of two digits, if they reach so far ahead that some may belong to the last century.
    CellCount farShortYears() const;
    /// Cells such as Aug-25, if their numbers look more like the days of a month than like years.
    CellCount daysWithoutYears() const;
    /// Cells such as 17:30, if many stand among such as 1:03:15, as in a column of durations.
    CellCount clocksOfTwoMeanings() const;
    ValueStyle style() const;

private:
    struct Reading {
        bool allowed = true;
        CellCount misfits;
        CellCount differing; ///< from what `add` returned
        std::vector<std::pair<Row, double>> corrections;
        double earliest = std::numeric_limits<double>::infinity();
        double latest = -std::numeric_limits<double>::infinity();
    };

    std::size_t best() const;

    std::array<Reading, timeReadings> readings_;
    CellCount shortYears_;
    CellCount yearsOrDays_;
    CellCount clocksOfTwoFields_;
    std::size_t clocksOfThreeFields_ = 0;
    std::set<int> yearOrDayNumbers_;
    bool wholeDays_;
    bool unmistakable_ = false;
    bool ordered_ = false; ///< some cell tells one order from another
    ValueStyle style_{.unit = Unit::Date};
};

} // namespace indt
