#pragma once

#include "formats/safetensors.h"
#include "run/run.h"

// What a run file has in place of the rows, if it holds a model without its data.
namespace indt {

inline bool holdsSummary(const Tensors& file) {
    return file.metadata.contains("summary");
}

void putSummary(Tensors& file, const TrainedForest& forest);
/// The forest must have its schema and its trees. Throws `Malformed`.
RowSummary getSummary(const Tensors& file, const TrainedForest& forest);

} // namespace indt
