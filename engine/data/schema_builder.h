#pragma once

#include "data/dataset.h"
#include "data/schema.h"

namespace indt {

struct SchemaOptions {
    std::optional<Rotation> rotation;
    Vote vote = Vote::Majority;
    int threads = 0;
    std::vector<MissingMarker> missingMarkers;
};

/// `features` are the data's inputs as the trees will see them: rotated, if the options have a rotation.
Schema makeSchema(const Dataset& data, const Matrix& features, const Rows& training, const SchemaOptions& options,
                  const JobControl& control = {});

/// Adds a feature to the schema and a column to the features, for each pair.
void addPairs(Schema& schema, Matrix& features, std::span<const ColumnPair> pairs, const Rows& training);

} // namespace indt
