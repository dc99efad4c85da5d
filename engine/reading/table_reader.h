#pragma once

#include "base/job_control.h"
#include "reading/columns/table.h"

class QIODevice;

namespace indt {

/// Throws if the text is no table. What only stands in the way of training is left in `Table::problem`.
Table readTable(const std::string& path, const ReadingOptions& options, const JobControl& control = {});
Table readTable(QIODevice& device, const std::string& name, const ReadingOptions& options,
                const JobControl& control = {});

} // namespace indt
