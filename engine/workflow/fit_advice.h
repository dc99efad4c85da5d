#pragma once

#include "run/run.h"

// What a user should hear before a fit. Each is empty if there is nothing to say.
namespace indt {

/// That the fit cannot be exact, because its networks would read the same inputs at nodes that differ.
Message onSharedCoordinates(const TrainedForest& forest, const FitOptions& options, const JobControl& control = {});

/// That these loss weights will change nothing.
Message onLossWeights(const FitOptions& options);

/// What may help, once a fit has ended inexact.
Message onInexactFit(const FitOptions& options);

/// Refuses an option that was given, and that none of these methods reads.
void requireApplicable(const FitOptions& options, std::span<const Method> methods);

} // namespace indt
