#pragma once

#include "implicit/tree_task.h"
#include "siren/gauss_newton.h"

namespace indt {

/// Sets the networks that output real numbers so that they hold the tree's values: by least squares on the output
/// layer where that has enough free numbers, and otherwise by Gauss-Newton steps on all weights.
void solveValues(NetworkSet& networks, const TreeTask& task, PassBuffers& buffers, const JobControl& control);

/// The Gauss-Newton part, for any buffer that starts with a network of this shape. The weights never get worse.
void solveAllWeights(siren::Floats& weights, const siren::Shape& shape, const siren::LeastSquares& problem,
                     const JobControl& control);

} // namespace indt
