#pragma once

#include "reading/input_reader.h"
#include "workflow/predicting.h"

namespace indt {

/// It is inline so that the other workflows link without the readers of files.
inline Query readQuery(const Run& run, const std::string& path, const ReadingOptions& reading, RowExtras extras = {},
                       const JobControl& control = {}) {
    return {run.forest, readInputs(path, reading, *run.forest->data, extras, control), control};
}

} // namespace indt
