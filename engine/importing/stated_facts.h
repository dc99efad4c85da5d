#pragma once

#include "importing/imported_model.h"

namespace indt {

/// Completes the model with what the options say of it. Throws if they do not suit it, or leave open what must be said.
void applyOptions(ImportedModel& model, const ImportOptions& options);

} // namespace indt
