#pragma once

#include "importing/folding.h"
#include "run/settings.h"

namespace indt {

/// The refusal of a model that is whole, and that other options or another target may settle.
struct Mismatch : Error {
    using Error::Error;
};

/// A run of a forest that was trained elsewhere. Throws if it does not fit the data. Of the forest's options, only the
/// split and a wish for soft voting apply.
Run importForest(const Dataset& data, const std::string& path, const Settings& settings,
                 const JobControl& control = {});

/// The same for a model that is already read, and has had its options applied.
Run adoptModel(const Dataset& data, ImportedModel model, const std::string& source, const Settings& settings,
               const JobControl& control = {});

/// The same for a model behind preprocessing. No check is made here: the caller has the model's own answers to compare.
Run adoptFoldedModel(const Dataset& data, ImportedModel model, const std::map<std::size_t, InputFold>& folds,
                     const std::string& source, const Settings& settings, const JobControl& control = {});

/// Whether the file is a model, and no data.
bool isModelFile(const std::string& path);

/// For a model that is given in place of data.
Error modelWithoutData(const std::string& path);

} // namespace indt
