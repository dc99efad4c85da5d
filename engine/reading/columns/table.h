#pragma once

#include "base/error.h"
#include "data/dataset.h"
#include "reading/cells/cell_texts.h"
#include "reading/columns/layout.h"
#include "reading/columns/passed_rows.h"

#include <map>

namespace indt {

/// A whole-number target with at most this many values means classification.
constexpr std::size_t fewValues = 20;
/// A word that follows this many different numbers is their unit.
constexpr std::size_t leastMeasures = 3;

enum class IgnoreReason { Asked, RowNumber, RowNames, Identifier, FreeText, Empty, Group, Weights };

/// Cells that were read in a way that their owner may not expect.
struct CellFindings {
    CellCount errorValues;
    CellCount shortMarkers; ///< missing markers of two letters, as a country's code is
    CellCount paddedCodes;
    CellCount paddedNumbers; ///< such as the hours 00 to 23
    CellCount bareNumbers;   ///< without a sign or unit, and not 0
    CellCount farShortYears;
    CellCount foreignAmounts;   ///< "$1,234" read with a decimal comma
    CellCount wordsAmongValues; ///< for whose sake many numbers or dates became categories
};

struct Column {
    std::string name;
    ColumnKind kind = ColumnKind::Numeric;
    std::vector<std::string> categories; ///< sorted; a value is a position in this list
    Values values;
    std::size_t missing = 0;
    std::optional<IgnoreReason> ignored;
    std::optional<Error> problem;            ///< what the user must settle before the column can be used
    std::vector<std::size_t> firstLines;     ///< where each category first occurs in the file
    std::map<double, std::string> spellings; ///< of the first few distinct numbers, which may turn out to be classes
    ValueStyle style;
    CellFindings findings;

    /// Whether the rows that have a value all have the same.
    bool isConstant() const;
    /// The cell as a person would write it; empty if missing.
    std::string text(std::size_t row) const;
};

/// A file as it was read, with every row and column.
struct Table {
    std::string source;
    ReadingOptions options;
    Layout layout;
    std::vector<Column> columns;
    std::size_t rows = 0;
    std::size_t target = 0;
    Task task = Task::Classification;
    std::optional<Error> problem; ///< why nothing can be trained yet; the table can still be shown
    PassedRows passed;
    CellCount runOnCells;               ///< quoted cells that span lines which look like rows
    std::size_t keptTotalLine = 0;      ///< of a row that is data, though labelled as a total
    std::optional<CellTexts> texts;     ///< only where they were asked for
    std::vector<std::size_t> groups;    ///< the columns for `Dataset::groups`
    std::vector<std::string> giveaways; ///< inputs that alone tell the target
    std::optional<std::size_t> weights; ///< the column of the rows' weights
    std::size_t countedRows = 0;        ///< that it becomes, if it is a table of counts

    /// The rows that have a target, and a weight of 0.
    std::size_t weightlessRows() const;
    std::size_t usableRows() const { return rows - columns[target].missing - weightlessRows(); }
};

std::string_view explanation(IgnoreReason reason);
/// The task and the layout that were found, as the options that would set them.
ReadingOptions findingsOf(const Table& table);

/// Throws the table's problem, if it has one.
Dataset makeDataset(const Table& table);
/// The dataset as a table to show, for a run whose file is no longer at hand.
Table tableOf(const Dataset& data);

} // namespace indt
