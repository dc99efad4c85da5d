#pragma once

#include "induction/polisher.h"

namespace indt {

/// Few tests of a free split may leave a pin below it enough rows, and random proposals could miss them all. This tries
/// each such split's tests in turn, from the lowest split up, until no pin lacks rows or none helps.
Sketch withPinsFed(Sketch sketch, Polisher& polisher);

} // namespace indt
