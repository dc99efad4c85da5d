#pragma once

#include "importing/matching.h"

namespace indt {

/// Some of the data's rows as the model would see them: a column for each input that a split tests, and null for the
/// others.
struct ModelRows {
    Rows rows; ///< in the data
    Matrix inputs;
    std::vector<double> target;
    /// Rows of one class, or of one eighth of the target's values. Those are what row weights usually follow.
    std::vector<std::uint32_t> strata;

    std::size_t size() const { return target.size(); }
    std::vector<double> finiteNumbersOf(std::size_t input) const;
    /// They are in random order, so these are a sample too.
    ModelRows first(std::size_t count) const;
};

ModelRows sampleFor(const ImportedModel& model, std::span<const InputSource> sources, const TrainedForest& forest);

} // namespace indt
