#pragma once

#include "importing/imported_model.h"

// Brings a dataset into the form in which a model was trained on it. What has to be guessed goes in the model's
// remarks.
namespace indt {

/// How one of a model's inputs follows from a column of the data.
struct InputSource {
    enum class Kind {
        Number,
        Code,       ///< the column's first `codes.size()` categories have these numbers
        OneHot,     ///< 1 for `category`, and otherwise 0
        MissingFlag ///< 1 for a missing cell, and otherwise 0
    };

    std::size_t column = 0;
    Kind kind = Kind::Number;
    std::vector<double> codes;
    double otherCode = missingValue; ///< of a category that the model does not know
    std::size_t category = 0;
    double missingCode = missingValue;

    /// What the model sees of a category's number, which is NaN if missing and negative if unseen.
    double numberFor(double cell) const;
};

/// Returns a source per input. Both throw if the model and the data cannot belong together.
std::vector<InputSource> matchInputs(Dataset& data, ImportedModel& model);
void matchTarget(Dataset& data, ImportedModel& model);

} // namespace indt
