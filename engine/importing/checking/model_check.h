#pragma once

#include "importing/matching.h"

namespace indt {

/// Why the model does not seem to have trained on data in this form, with the column, the likely cause and the remedy.
/// Empty if nothing speaks against it. `forest` is the model, as matched with the data.
Message mismatchOf(const ImportedModel& model, std::span<const InputSource> sources, const TrainedForest& forest,
                   const JobControl& control);

} // namespace indt
