#pragma once

#include "importing/matching.h"

namespace indt {

/// The model's trees with tests on the data's own columns, and the schema's grids to match. This is the one place
/// where a grid comes from trees: their thresholds are not among the data's cuts.
/// A split's branches are swapped where that makes an unseen category answer no, and a split that sends every cell one
/// way is dropped.
Forest translateTrees(const ImportedModel& model, std::span<const InputSource> sources, Schema& schema,
                      const JobControl& control);

} // namespace indt
