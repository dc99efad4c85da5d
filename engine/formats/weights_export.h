#pragma once

#include "formats/export.h"
#include "formats/safetensors.h"

namespace indt {

/// The content of a `weights` or `networks` file.
struct WeightsFile {
    std::shared_ptr<const ImplicitForest> model; ///< what the tensors refer to
    Tensors tensors;
    std::vector<std::string> notes;
};

WeightsFile weightsOf(const Run& run, const ExportOptions& options, const JobControl& control);

} // namespace indt
