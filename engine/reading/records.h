#pragma once

#include "base/job_control.h"
#include "data/reading_options.h"

#include <span>
#include <string_view>

class QIODevice;

namespace indt {

/// A data file's bytes, and what messages call it.
struct DataSource {
    QIODevice& device;
    std::string name;
    std::string encoding;
};

/// One row of a file, with its cells trimmed. The views last until the handler returns.
struct Record {
    std::span<const std::string_view> cells;
    std::size_t line = 0; ///< where the row starts, from 1
};

/// Returns false to end the reading early.
using RecordHandler = std::function<bool(const Record&)>;

/// Hands over every row that has a cell with something in it, in one pass and constant memory.
void readRecords(const DataSource& source, Delimiter delimiter, const RecordHandler& handler,
                 const JobControl& control = {});

/// Splits an option's "a,b" as a CSV row, so that an item may hold a comma in quotes.
std::vector<std::string> splitList(std::string_view text);
/// The text as one CSV cell, in quotes if it needs them.
std::string quotedCell(std::string_view text);

} // namespace indt
