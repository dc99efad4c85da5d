#pragma once

#include "formats/safetensors.h"
#include "run/settings.h"

namespace indt {

/// The name and text of each option in these groups.
std::string settingsJson(const Settings& settings, std::initializer_list<Setting::Group> groups);

/// The reading, forest and fitting options.
void putSettings(Tensors& file, const Settings& settings);
Settings getSettings(const Tensors& file);

/// The networks, their history and how the fit ended. The fit must outlive the tensors.
void putFit(Tensors& file, const Fit& fit);
/// Throws `Malformed`.
Fit getFit(const Tensors& file, const TrainedForest& forest, const FitOptions& options);

} // namespace indt
