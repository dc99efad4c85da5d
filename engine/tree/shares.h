#pragma once

#include "tree/row_counts.h"

// The class probabilities of leaves.
namespace indt {

/// A probability is a whole number of these steps, so that networks can hold it exactly. Every number up to 16 divides
/// it, and half a step is too little to break a tie (see `softTieMargin`).
constexpr std::uint32_t probabilitySteps = 14'414'400;

std::uint32_t stepsIn(double probability);
constexpr double probabilityOf(std::size_t steps) {
    return static_cast<double>(steps) / probabilitySteps;
}

/// Gives a leaf these probabilities, one per class, rounded to whole steps; and the class that they choose.
void setShares(Node& leaf, std::span<const double> probabilities);
bool hasWholeSteps(const Tree& tree);
/// The tree with its probabilities rounded to whole steps. Each leaf keeps its class.
Tree withWholeSteps(const Tree& tree);
/// The tree with each class's share of a leaf's rows as its probability, unrounded. Each leaf keeps its class, and is
/// certain of it if no row reaches it.
Tree withRowShares(const Tree& tree, const LabelledRows& data, const JobControl& control = {});
/// The first of the likeliest classes.
std::uint32_t likeliestLabel(std::span<const Share> shares);
/// A probability for each of so many classes.
std::vector<double> probabilitiesOf(const Node& leaf, std::size_t classes);

} // namespace indt
