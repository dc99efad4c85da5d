#pragma once

#include "formats/safetensors.h"
#include "run/run.h"

namespace indt {

/// The data, its split, the schema and the original trees.
void putTrainedForest(Tensors& file, const TrainedForest& forest);
/// Checks every index against what it points into. Throws `Malformed`.
TrainedForest getTrainedForest(const Tensors& file, const ReadingOptions& reading, const ForestOptions& options);

} // namespace indt
