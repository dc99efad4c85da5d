#pragma once

#include "base/job_control.h"
#include "fitting/page_task.h"

namespace indt {

/// A meta-model before it has learned anything: random weights, and rates with which its steps do not overshoot on
/// these pages.
MetaModel untrainedMetaModel(const Codec& codec, const FitOptions& options, std::uint64_t seed,
                             std::span<const PageTask> tasks, const JobControl& control);

} // namespace indt
