#pragma once

#include "importing/column_finding.h"

namespace indt {

/// Gives each of the model's unplaced lists of categories to its input. LightGBM has a list for each of pandas'
/// categorical columns, and those need not be the inputs that it takes for categorical: ordered and constant ones are
/// not, and it may be told of more. So the data has to tell. Throws if a list fits no column.
void placeCategoryLists(const Dataset& data, std::span<const FoundColumn> found, ImportedModel& model);

} // namespace indt
