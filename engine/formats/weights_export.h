#pragma once

#include "formats/export.h"
#include "formats/safetensors.h"

namespace indt {

/// The run's networks as they are, with the schema. The tensors refer to the run, which must outlive them.
Tensors weightsOf(const Run& run, const ExportOptions& options);

} // namespace indt
