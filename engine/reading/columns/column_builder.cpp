#include "reading/columns/column_builder.h"

#include "base/text.h"
#include "reading/cells/amounts.h"
#include "reading/columns/lost_order.h"

#include <algorithm>

namespace indt {
namespace {

constexpr std::size_t leastWorthOrdering = 5;

/// Such as "PC 17599" or "85123A", and unlike "12 KG" or "about 12".
bool isCode(std::string_view word) {
    const bool measure = isDigit(word.front()) && word.find(' ') != std::string_view::npos;
    return std::any_of(word.begin(), word.end(), isDigit) && (isCapital(word.front()) || isCapital(word.back())) &&
           !measure;
}

} // namespace

ColumnBuilder::ColumnBuilder(Place place, std::size_t expectedRows, ColumnRule rule, const CellReader& cells)
    : place_(std::move(place)), rule_(std::move(rule)), cells_(&cells), sign_(rule_.sign),
      tally_(rule_.unit, rule_.order) {
    values_.reserve(expectedRows);
}

void ColumnBuilder::add(std::string_view text, std::size_t line) {
    // In a column of text, most cells are known words.
    const bool mostlyWords = words_.count > valueCount();
    const auto known = mostlyWords ? categories_.find(text) : categories_.end();
    routine_ = known != categories_.end();
    if (routine_)
        return addCategory(known->second, text, line);
    const Cell cell = cells_->read(text);
    if (cell.isMissing() && !isKnown(text))
        return addMissing(text, cell.kind, line);
    if (rule_.kind == ColumnKind::Categorical)
        return addWord(text, line);
    if (cell.kind == Cell::Kind::Number)
        return addNumber(cell.number, text, line);
    constexpr std::size_t wordsThatSettleIt = 1'000; // so that a column of text is not searched for dates to its end
    const bool worthTrying = words_.count < wordsThatSettleIt || 2 * words_.count < values_.size();
    if (!worthTrying || !(addTime(text, line) || addAmount(text, line)))
        addWord(text, line);
}

bool ColumnBuilder::isKnown(std::string_view text) const {
    return std::binary_search(rule_.categories.begin(), rule_.categories.end(), text);
}

void ColumnBuilder::addMissing(std::string_view text, Cell::Kind kind, std::size_t line) {
    values_.push_back(missingValue);
    if (kind == Cell::Kind::ErrorValue)
        findings_.errorValues.add(text, line);
    else if (text.size() == 2 && isLetter(text.front()))
        findings_.shortMarkers.add(text, line);
}

void ColumnBuilder::keepValue(double value, std::string_view text) {
    values_.push_back(value);
    if (spellings_.size() <= fewValues && !std::isnan(value))
        spellings_.try_emplace(value, text);
}

void ColumnBuilder::addNumber(double number, std::string_view text, std::size_t line) {
    numbers_.add(text, line);
    if (number != 0)
        nonZeroNumbers_.add(text, line);
    if (onlyDigits_) {
        onlyDigits_ = std::all_of(text.begin(), text.end(), isDigit);
        routine_ = onlyDigits_ && widths_[text.size()];
        widths_[text.size()] = true;
        if (text.size() > 1 && text.front() == '0')
            padded_.add(text, line);
    }
    keepValue(number, text);
}

bool ColumnBuilder::addAmount(std::string_view text, std::size_t line) {
    const auto amount = splitAmount(text);
    const bool isFirst = sign_.empty() && !rule_.unit;
    if (!amount || !(isFirst ? isQuantity(*amount) : sameSign(amount->sign, sign_)))
        return false;
    const Cell cell = cells_->read(amount->number);
    if (cell.kind == Cell::Kind::Word)
        return false;
    if (amount->sign.size() > sign_.size()) // the plural, where there are both
        sign_ = amount->sign;
    if (cell.isMissing()) {
        addMissing(text, cell.kind, line);
    } else {
        amounts_.add(text, line);
        if (text.find(',') != std::string_view::npos && isDigit(text.back()) && (sign_ == "$" || sign_ == "£") &&
            parseNumber(amount->number, {DecimalMark::Point, true}).value_or(cell.number) != cell.number)
            findings_.foreignAmounts.add(text, line);
        keepValue(cell.number, text);
    }
    return true;
}

bool ColumnBuilder::addTime(std::string_view text, std::size_t line) {
    if (rule_.unit == Unit::Number || amounts_.count > times_.count + 1)
        return false;
    if (text.starts_with("0000-00-00")) { // a database's way to have no date
        addMissing(text, Cell::Kind::Missing, line);
        return true;
    }
    const auto time = parseTime(text);
    if (!time)
        return false;
    times_.add(text, line);
    keepValue(tally_.add(*time, text, line, static_cast<Row>(values_.size())), text);
    return true;
}

void ColumnBuilder::addWord(std::string_view text, std::size_t line) {
    auto category = categories_.find(text);
    if (category == categories_.end()) {
        if (decorated_ == categories_.size() && resemblesNumber(text))
            ++decorated_;
        if (rule_.onlyThose && !isKnown(text))
            undeclared_.add(text, line);
        firstLines_.push_back(line);
        category = categories_.emplace(text, categories_.size()).first;
    }
    addCategory(category->second, text, line);
}

void ColumnBuilder::addCategory(std::size_t number, std::string_view text, std::size_t line) {
    words_.add(text, line);
    wordRows_.push_back(static_cast<Row>(values_.size()));
    values_.push_back(static_cast<double>(number));
}

bool ColumnBuilder::holdsTimes() const {
    return rule_.unit ? rule_.unit != Unit::Number : times_.count > numbers_.count + amounts_.count;
}

CellCount ColumnBuilder::strays() const {
    if (holdsTimes())
        return words_ + numbers_ + amounts_ + tally_.misfits();
    if (amounts_.count == 0)
        return words_ + times_;
    if (holdsBareNumbers())
        return words_ + times_ + amounts_;
    // A bare 5 among dollars is five of them, but a bare 0.45 among per cents may be 45, and 936 is less than 1.3K.
    return words_ + times_ + (sign_ == "%" || !isSign(sign_) ? nonZeroNumbers_ : CellCount());
}

bool ColumnBuilder::holdsPaddedCodes() const {
    if (!onlyDigits_ || padded_.count == 0 || amounts_.count > 0)
        return false;
    // Clocks and calendars pad their numbers to two digits.
    const bool twoDigits = (widths_ >> 3U).none();
    if (twoDigits && std::ranges::none_of(values_, [](double value) { return value > 60; }))
        return false;
    return widths_.count() == 1 || 10 * padded_.count >= numbers_.count;
}

bool ColumnBuilder::holdsNumberedLabels() const {
    const std::size_t needed = words_.count > 0 ? leastMeasures : 2;
    return amounts_.count > numbers_.count && !isSign(sign_) && spellings_.size() < needed;
}

bool ColumnBuilder::wordsAreCodes() const {
    const auto codes = static_cast<std::size_t>(
        std::count_if(categories_.begin(), categories_.end(), [](const auto& entry) { return isCode(entry.first); }));
    return onlyDigits_ && (amounts_.count == 0 || (!isSign(sign_) && amounts_.count < numbers_.count)) && codes >= 3 &&
           2 * codes >= categories_.size();
}

bool ColumnBuilder::holdsCategories() const {
    if (rule_.kind)
        return rule_.kind == ColumnKind::Categorical;
    const std::size_t odd = strays().count;
    const std::size_t fitting = valueCount() + words_.count - odd;
    if (holdsTimes())
        return odd > 0 && (!tally_.unmistakable() || (odd >= fitting && odd > tally_.misfits().count));
    if (holdsPaddedCodes() || holdsNumberedLabels() || (fitting > 0 && wordsAreCodes()))
        return true;
    if (odd == 0)
        return false;
    if (decorated_ == categories_.size() && times_.count == 0) // numbers all, though not written alike
        return fitting == 0 && 2 * categories_.size() <= odd && categories_.size() <= fewValues;
    const bool manyNumbers = spellings_.size() > fewValues;
    const bool fewStrays = fitting >= 9 * odd || (odd <= 2 && fitting >= 3 * odd) ||
                           (manyNumbers && (fitting > odd || categories_.size() + times_.count <= 2));
    return !fewStrays;
}

std::optional<ColumnBuilder> ColumnBuilder::secondAttempt() const {
    if (valueCount() == 0 || !holdsCategories())
        return std::nullopt;
    ColumnRule rule = rule_;
    rule.kind = ColumnKind::Categorical;
    ColumnBuilder second(place_, values_.size(), std::move(rule), *cells_);
    second.orderMayBeLost_ = !holdsPaddedCodes() && !wordsAreCodes();
    if (holdsPaddedCodes())
        second.findings_.paddedCodes = padded_;
    else if (spellings_.size() >= leastWorthOrdering)
        second.findings_.wordsAmongValues = strays();
    return second;
}

std::optional<Error> ColumnBuilder::problem() const {
    const auto at = [&](const CellCount& cells, const Message& complaint) {
        return Error({place_.file, cells.line, place_.column}, inQuotes(cells.first) + complaint);
    };
    if (undeclared_.count > 0)
        return at(undeclared_, " is not among the values that the column declares. Correct it, or declare it.");
    const Message lastResort =
        rule_.unit ? "."
                   : ". Or read the column as categories with {categorical}, or leave it out with {ignore}."_message;
    const CellCount odd = strays();
    const std::string howMany = " (" + counted(odd.count, "such cell") + "). ";
    if (odd.count > 0 && holdsTimes())
        return at(odd, " does not fit a column of " + describe(tally_.style()) + howMany +
                           "Correct it, list it in {missing}, or set {date-order}"_message + lastResort);
    if (odd.count > 0 && (sign_.empty() || holdsBareNumbers()))
        return at(odd, " is not a number, in a column of numbers" + howMany +
                           (resemblesNumber(odd.first) ? "Write it as a plain number, or set {decimal}"_message
                                                       : "Correct it, or list it in {missing}"_message) +
                           lastResort);
    if (odd.count > 0)
        return at(odd, " does not fit a column of " + describe({.sign = sign_}) + howMany +
                           "Write it like the others, list it in {missing}, or set {decimal}"_message + lastResort);
    if (const CellCount days = tally_.daysWithoutYears(); days.count > 0 && !rule_.unit)
        return at(days, " may be a month of a year, or a day without one. Write the year in full"_message + lastResort);
    if (const CellCount clocks = tally_.clocksOfTwoMeanings(); clocks.count > 0 && !rule_.unit)
        return at(clocks,
                  " may be hours and minutes, or minutes and seconds. Write every cell with all three" + lastResort);
    if (const CellCount doubtful = tally_.doubtful(); doubtful.count > 0)
        return at(
            doubtful,
            " can be read as more than one date. Say which comes first with {date-order dmy}, {date-order mdy} or {date-order ymd}"_message +
                lastResort);
    return std::nullopt;
}

void ColumnBuilder::sortCategories(Column& column) {
    std::vector<std::pair<std::string_view, std::size_t>> sorted(categories_.begin(), categories_.end());
    std::sort(sorted.begin(), sorted.end());
    std::vector<double> rank(sorted.size());
    for (const auto& [text, number] : sorted) {
        rank[number] = static_cast<double>(column.categories.size());
        column.categories.emplace_back(text);
        column.firstLines.push_back(firstLines_[number]);
    }
    for (const Row row : wordRows_)
        values_[row] = rank[static_cast<std::size_t>(values_[row])];
}

Column ColumnBuilder::finish() {
    const std::size_t present = valueCount() + words_.count;
    Column column{.name = place_.column, .missing = values_.size() - present, .findings = findings_};
    if (holdsCategories()) {
        column.kind = ColumnKind::Categorical;
        sortCategories(column);
        if (undeclared_.count > 0)
            column.problem = problem();
    } else {
        column.findings.bareNumbers = nonZeroNumbers_;
        column.findings.paddedNumbers = onlyDigits_ ? padded_ : CellCount();
        column.style = holdsTimes() ? tally_.style() : ValueStyle{.sign = sign_};
        column.problem = problem();
        column.findings.farShortYears = tally_.farShortYears();
        if (tally_.correct(values_))
            spellings_.clear();
        for (const Row row : wordRows_)
            values_[row] = missingValue;
    }
    column.spellings = std::move(spellings_);
    column.values = std::make_shared<const std::vector<double>>(std::move(values_));
    if (column.kind == ColumnKind::Categorical && orderMayBeLost_)
        column.problem = refusalOfLostOrder(column, place_.file);
    return column;
}

} // namespace indt
