#pragma once

#include "growth/training_set.h"
#include "tree/ensemble.h"

namespace indt {

/// A model's value for each row of the features, or its probabilities, row by row.
using Teacher = std::function<std::vector<double>(const Matrix& features)>;

/// Full trees, as a teacher and as the mark to aim at. They take no class weights, and the set's schema must vote
/// softly, so that their probabilities are rates.
Forest growTeacher(const TrainingSet& set, int trees, std::uint64_t seed, int threads, const JobControl& control);

/// Room for the model's probabilities of so many rows. Empty for regression. Throws if memory is short.
std::vector<double> roomForLessons(const Ensemble& model, std::size_t rows);
/// What a `Teacher` returns.
std::vector<double> lessonsOf(const Ensemble& model, const Matrix& features, int threads, const JobControl& control);

} // namespace indt
