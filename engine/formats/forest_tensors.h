#pragma once

#include "formats/json.h"
#include "formats/safetensors.h"
#include "run/run.h"
#include "run/settings.h"

namespace indt {

/// Forests of the same data store its cells once, and that one is then the others' `lender`.
enum class Cells { Stored, Lent };

/// The data, its split, the schema and the original trees.
void putTrainedForest(Tensors& file, const TrainedForest& forest, Cells cells = Cells::Stored);
/// Checks every index against what it points into. Throws `Malformed`.
TrainedForest getTrainedForest(const Tensors& file, const Settings& settings, const Dataset* lender = nullptr);

Json splitJson(const SplitMethod& method);
/// Without an object, the split was at random.
SplitMethod splitIn(const JsonView& object);

} // namespace indt
