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

} // namespace indt
