#pragma once

#include "induction/polisher.h"

// What the loss leaves open in a sketch is settled here, for the sake of new rows and of the reader.
namespace indt {

/// Each threshold goes to the middle of the gap between the rows that care about it, and missing values that no such
/// row has go with the larger side. A set names the side with fewer categories, and only those that reach it.
void centreTests(Sketch& sketch, Polisher& polisher);

/// A test that parts only the missing values from the others becomes the test for just that.
void sayMissingPlainly(Sketch& sketch, Polisher& polisher);

} // namespace indt
