#include "reading/cells/time_tally.h"

#include "base/text.h"

#include <algorithm>

namespace indt {

TimeTally::TimeTally(std::optional<Unit> unit, std::optional<DateOrder> order) : wholeDays_(unit == Unit::Date) {
    for (std::size_t reading = 0; reading < clockReading; ++reading)
        readings_[reading].allowed = unit != Unit::Time && (!order || static_cast<std::size_t>(*order) == reading);
    readings_[clockReading].allowed = !unit || unit == Unit::Time;
}

double TimeTally::add(const TimeCell& cell, std::string_view text, std::size_t line, Row row) {
    unmistakable_ |= cell.unmistakable;
    ordered_ |= cell.needsOrder && cell.seconds[0] != cell.seconds[1];
    style_.unit = cell.hasClock ? Unit::Timestamp : style_.unit;
    style_.decimals = std::max(style_.decimals, cell.decimals);
    style_.utc |= cell.hasZone;
    style_.foreignMonths |= cell.foreignMonth;
    if (cell.yearOrDay) {
        yearsOrDays_.add(text, line);
        yearOrDayNumbers_.insert(*cell.yearOrDay);
    }
    if (cell.lacksCentury)
        shortYears_.add(text, line);
    if (cell.seconds[clockReading] && !isLetter(text.back())) {
        const auto colons = std::ranges::count(text, ':');
        if (colons == 1)
            clocksOfTwoFields_.add(text, line);
        clocksOfThreeFields_ += colons == 2 ? 1 : 0;
    }
    double value = missingValue;
    for (std::size_t at = 0; at < timeReadings; ++at) {
        Reading& reading = readings_[at];
        if (!reading.allowed || !cell.seconds[at]) {
            reading.misfits.add(text, line);
            continue;
        }
        const double seconds =
            wholeDays_ ? std::floor(*cell.seconds[at] / secondsPerDay) * secondsPerDay : *cell.seconds[at];
        if (std::isnan(value))
            value = seconds;
        if (seconds != value) {
            reading.differing.add(text, line);
            reading.corrections.emplace_back(row, seconds);
        }
        reading.earliest = std::min(reading.earliest, seconds);
        reading.latest = std::max(reading.latest, seconds);
    }
    return value;
}

bool TimeTally::correct(std::vector<double>& values) const {
    const auto& corrections = readings_[best()].corrections;
    for (const auto& [row, seconds] : corrections)
        values[row] = seconds;
    return !corrections.empty();
}

std::size_t TimeTally::best() const {
    const auto isBetter = [](const Reading& a, const Reading& b) {
        return std::pair(!a.allowed, a.misfits.count) < std::pair(!b.allowed, b.misfits.count);
    };
    return static_cast<std::size_t>(std::min_element(readings_.begin(), readings_.end(), isBetter) - readings_.begin());
}

CellCount TimeTally::doubtful() const {
    const Reading& chosen = readings_[best()];
    for (std::size_t at = best() + 1; at < clockReading; ++at) {
        const Reading& rival = readings_[at];
        // Nearly any 31/01/24 could be a day in 2031. That is a doubt only if it would draw the dates closer together.
        const bool farFetched = at == static_cast<std::size_t>(DateOrder::YearFirst) &&
                                rival.latest - rival.earliest >= chosen.latest - chosen.earliest;
        if (rival.allowed && rival.misfits.count == chosen.misfits.count && rival.differing.count > 0 && !farFetched)
            return rival.differing;
    }
    return {};
}

CellCount TimeTally::farShortYears() const {
    constexpr double startOf2040 = 2'208'988'800;
    return readings_[best()].latest >= startOf2040 ? shortYears_ : CellCount();
}

CellCount TimeTally::daysWithoutYears() const {
    if (yearOrDayNumbers_.empty())
        return {};
    const int least = *yearOrDayNumbers_.begin();
    const int most = *yearOrDayNumbers_.rbegin();
    return least >= 1 && most <= 31 && most - least >= 27 ? yearsOrDays_ : CellCount();
}

CellCount TimeTally::clocksOfTwoMeanings() const {
    // Some programs leave the seconds out where they are 0, which is one time in sixty.
    return clocksOfThreeFields_ > 0 && 10 * clocksOfTwoFields_.count > clocksOfThreeFields_ + 10 ? clocksOfTwoFields_
                                                                                                 : CellCount();
}

ValueStyle TimeTally::style() const {
    ValueStyle style = style_;
    if (best() == clockReading)
        style.unit = Unit::Time;
    else if (ordered_ || best() > 0)
        style.order = static_cast<DateOrder>(best());
    return style;
}

} // namespace indt
