#pragma once

#include "formats/safetensors.h"
#include "run/notebook.h"

namespace indt {

/// Adds to a run's file what the run does not hold already. The notebook must outlive the tensors.
void putNotebook(Tensors& file, const Notebook& notebook, const Run& run);
/// Empty if the file has none. Throws `Malformed`.
Notebook getNotebook(const Tensors& file, const Run& run, const JobControl& control = {});

} // namespace indt
