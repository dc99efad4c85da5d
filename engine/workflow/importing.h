#pragma once

#include "importing/imported_model.h"

namespace indt {

/// A run of a forest that was trained elsewhere. Of the options, only the split and a wish for soft voting apply.
Run importForest(const Dataset& data, const std::string& path, const ForestOptions& options, int threads = 0,
                 const JobControl& control = {});

/// The same for a model that is already read. Throws if it does not fit the data.
Run adoptModel(const Dataset& data, ImportedModel model, const std::string& source, const ForestOptions& options,
               int threads = 0, const JobControl& control = {});

} // namespace indt
