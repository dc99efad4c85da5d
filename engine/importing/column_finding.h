#pragma once

#include "importing/imported_model.h"

namespace indt {

/// The column of the data that one of a model's inputs comes from.
struct FoundColumn {
    std::size_t column = 0;              ///< among the data's inputs
    std::optional<std::string> category; ///< if the input is 1 for this category, and otherwise 0
    bool glued = false;                  ///< no separator parts the column's name from the category
};

/// Makes inputs of the columns that were set aside as groups, if the model may have trained on them.
void offerGroupColumns(Dataset& data, const ImportedModel& model);

/// For each input: by name if the model has names, and otherwise by position. Throws if one is not there.
std::vector<FoundColumn> findColumns(const Dataset& data, ImportedModel& model);

/// Drops the columns that no input comes from, and renumbers `found` to match. Returns their names.
std::vector<std::string> keepFoundColumns(Dataset& data, std::vector<FoundColumn>& found, bool inModelsOrder);

} // namespace indt
