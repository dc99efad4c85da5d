#pragma once

#include "base/job_control.h"
#include "reading/columns/new_rows.h"

namespace indt {

/// What to read besides the inputs.
struct RowExtras {
    bool target = false;
    bool texts = false;
};

/// Reads rows to predict. Columns are found by name, or by position if there is no header, and read as in `training`.
NewRows readInputs(const std::string& path, const ReadingOptions& options, const Dataset& training,
                   RowExtras extras = {}, const JobControl& control = {});

} // namespace indt
