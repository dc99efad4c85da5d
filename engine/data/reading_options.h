#pragma once

#include "data/columns.h"
#include "data/value_style.h"

#include <optional>
#include <string>
#include <vector>

namespace indt {

enum class Delimiter : char { Comma = ',', Semicolon = ';', Tab = '\t', Bar = '|', Blanks = ' ' };
enum class DecimalMark : char { Point = '.', Comma = ',' };

/// How to read a data file. What is left unset is worked out from the file. Columns are names or numbers from 1.
struct ReadingOptions {
    std::string target;
    std::vector<std::string> ignore;
    std::vector<std::string> keep;
    std::vector<std::string> categorical;
    std::optional<Task> task;
    std::optional<Delimiter> delimiter;
    std::optional<DecimalMark> decimal;
    std::optional<bool> header;
    std::string encoding;
    std::vector<std::string> missing = {"?", "NA", "N/A", "NaN", "null"};
    std::vector<std::string> numeric;
    std::optional<DateOrder> dateOrder;
    std::vector<std::string> rename; ///< each "OLD=NEW", or just the new name of the column in that place
    std::string sheet;               ///< of a workbook
    std::string group;
    std::string weights;

    bool operator==(const ReadingOptions&) const = default;
};

} // namespace indt
