#pragma once

#include "explaining/covers.h"
#include "explaining/model_output.h"

namespace indt {

/// Each feature's Shapley value for one row, leaf by leaf and in plain loops. It states the mathematics, and the
/// kernel is checked against it.
///
/// On the path to a leaf, let z be the product of the cover shares of the edges that test a feature, and o be 1 if the
/// row takes all of those edges and otherwise 0. The leaf gives feature i its value times
/// (oᵢ - zᵢ) ∫ ∏ (zⱼ (1 - t) + oⱼ t) dt, from 0 to 1, with the product over the path's other features j.
std::vector<double> referenceContributions(const Ensemble& ensemble, const ForestCovers& covers,
                                           const ModelOutput& output, const Matrix& features, Row row);

} // namespace indt
