#pragma once

#include "run/run.h"

namespace indt {

/// The run without the pairs of columns that none of its trees tests, for an export of those trees. Its networks no
/// longer fit its schema.
Run withTestedPairsOnly(const Run& run);

} // namespace indt
