#pragma once

#include "views/tree_pair.h"
#include "workflow/induction_report.h"

namespace indt {

/// A small tree by itself on the training rows, for a diagram.
TreePair pairOf(const Induction& found, const Contender& contender, const JobControl& control = {});

/// The same for a run of a small tree.
TreePair pairToRead(const Run& run, const JobControl& control = {});

} // namespace indt
