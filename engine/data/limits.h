#pragma once

#include <cstddef>
#include <cstdint>

/// The limits that the manual states.
namespace indt::limits {

constexpr std::uint64_t fileBytes = std::uint64_t{2} << 30U;
constexpr std::size_t cellBytes = std::size_t{1} << 20U;
constexpr std::size_t columns = 10'000;
constexpr std::size_t modelInputs = 100'000; // of an imported model, where each category may be one
constexpr std::size_t classes = 1'000;
constexpr double value = 1e100; // of a target or a leaf, so that squares can be summed
constexpr int trees = 10'000;
constexpr int depth = 62; // so that a node's index fits a signed 64-bit number
constexpr std::size_t cuts = 4'096;
constexpr std::size_t treeNodes = std::size_t{1} << 17U;
constexpr int width = 1'024;
constexpr std::size_t smallTreeLeaves = 10'000;
constexpr std::size_t pairs = 24; // of columns, from which a small tree may choose
constexpr std::size_t pins = 256;
constexpr int taughtRows = 100'000;
constexpr std::size_t scoredProbabilities = 20'000'000; // rows times classes, for AUC and log loss
constexpr std::size_t sweepFits = 10'000;

} // namespace indt::limits
