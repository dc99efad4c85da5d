#pragma once

#include "base/files.h"
#include "base/job_control.h"
#include "reading/columns/table.h"

namespace indt {

/// Throws if the text is no table. What only stands in the way of training is left in `Table::problem`.
Table readTable(const std::string& path, const ReadingOptions& options, const JobControl& control = {});
Table readTable(const InputFile& file, const ReadingOptions& options, const JobControl& control = {});

} // namespace indt
