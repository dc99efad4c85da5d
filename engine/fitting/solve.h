#pragma once

#include "fitting/page_task.h"
#include "siren/gauss_newton.h"

namespace indt {

/// Sets the networks that output real numbers so that they hold the page's values: by least squares on the output
/// layer where that has enough free numbers, and otherwise by Gauss-Newton steps on all that is free.
void solveValues(NetworkSet& networks, const PageTask& task, siren::Freedom freedom, PassBuffers& buffers,
                 const JobControl& control);

/// Gauss-Newton steps by conjugate gradients, for any buffer that starts with a network of this shape. The weights
/// never get worse.
void solveAllWeights(siren::Floats& weights, const siren::Shape& shape, const siren::LeastSquares& problem,
                     const JobControl& control);

} // namespace indt
