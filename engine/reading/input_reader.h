#pragma once

#include "base/job_control.h"
#include "data/dataset.h"

namespace indt {

/// The category number of a value that training never saw. No split tests for it.
constexpr double unseenCategory = -1;

struct NewRows {
    Matrix values;                     ///< the training inputs, in their order
    std::vector<std::string> warnings; ///< on rows that were passed over, and on each column with unseen categories
};

/// Reads rows to predict. Columns are found by name, or by position if there is no header, and read as in `training`.
NewRows readInputs(const std::string& path, const ReadingOptions& options, const Dataset& training,
                   const JobControl& control = {});

} // namespace indt
