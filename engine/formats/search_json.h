#pragma once

#include "formats/json.h"
#include "run/run.h"

// A run file's record of how its small tree was found.
namespace indt {

Json searchJson(const SearchRecord& search, const Schema& schema);
/// The forest must have its schema and its tree. Throws `Malformed`.
SearchRecord searchIn(const JsonView& object, const InductionOptions& options, const TrainedForest& forest);

} // namespace indt
