#pragma once

#include "reading/cells/time_tally.h"
#include "reading/columns/table.h"

#include <bitset>
#include <unordered_map>

namespace indt {

/// Collects one column's cells and settles what it holds.
class ColumnBuilder {
public:
    /// `cells` must outlive the builder.
    ColumnBuilder(Place place, std::size_t expectedRows, ColumnRule rule, const CellReader& cells);

    void add(std::string_view text, std::size_t line);
    /// Whether the last cell was a known word, or digits of a width seen before, and so tells nothing of the decimal
    /// mark.
    bool lastWasRoutine() const { return routine_; }

    /// If cells that were taken for values turn out to be categories, whose spelling was not kept: a builder to give
    /// them to again.
    std::optional<ColumnBuilder> secondAttempt() const;
    Column finish();

private:
    struct TextHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
    };

    void addMissing(std::string_view text, Cell::Kind kind, std::size_t line);
    void addNumber(double number, std::string_view text, std::size_t line);
    bool addAmount(std::string_view text, std::size_t line);
    bool addTime(std::string_view text, std::size_t line);
    void addWord(std::string_view text, std::size_t line);
    void addCategory(std::size_t number, std::string_view text, std::size_t line);
    void keepValue(double value, std::string_view text);
    bool isKnown(std::string_view text) const;

    std::size_t valueCount() const { return numbers_.count + amounts_.count + times_.count; }
    bool holdsTimes() const;
    bool holdsBareNumbers() const { return !rule_.unit && amounts_.count < nonZeroNumbers_.count; }
    /// The cells that are not what most of the column's values are.
    CellCount strays() const;
    bool holdsPaddedCodes() const;
    /// Whether the words after the numbers are labels, as in "1 low" and "2 high", and no unit.
    bool holdsNumberedLabels() const;
    bool wordsAreCodes() const;
    bool holdsCategories() const;
    std::optional<Error> problem() const;
    void sortCategories(Column& column);

    Place place_;
    ColumnRule rule_;
    const CellReader* cells_;
    std::vector<double> values_;
    std::map<double, std::string> spellings_;

    CellCount numbers_;
    CellCount nonZeroNumbers_;
    CellCount padded_; ///< whole numbers with a leading zero
    bool onlyDigits_ = true;
    std::bitset<longestNumber + 1> widths_; ///< of those digits
    bool routine_ = false;
    CellCount amounts_;
    std::string sign_;
    CellCount times_;
    TimeTally tally_;

    CellCount words_;
    std::unordered_map<std::string, std::size_t, TextHash, std::equal_to<>> categories_;
    std::vector<std::size_t> firstLines_;
    std::vector<Row> wordRows_;
    std::size_t decorated_ = 0; ///< how many of the first categories resemble numbers
    CellCount undeclared_;
    bool orderMayBeLost_ = !rule_.kind; ///< nobody has asked for categories
    CellFindings findings_;
};

} // namespace indt
