#pragma once

#include "data/schema.h"
#include "formats/json.h"
#include "formats/safetensors.h"

namespace indt {

/// The object with the style's keys, of which a column of plain numbers has none.
Json withStyle(const ValueStyle& style, Json object);
ValueStyle styleIn(const JsonView& object);

Rotation rotationIn(const JsonView& object, std::span<const Feature> features);
std::vector<MissingMarker> missingMarkersIn(const JsonView& object, std::size_t columns);

/// The link and the start.
Json boostingJson(const Boosting& boosting);
Boosting boostingIn(const JsonView& object, std::size_t classes);

/// Names, kinds and classes, without the grids.
Json schemaJson(const Schema& schema);

void putSchema(Tensors& file, const Schema& schema);
Schema getSchema(const Tensors& file);

/// Whether the value is a position in a list of that many items.
inline bool isPosition(double value, std::size_t count) {
    return value >= 0 && value < static_cast<double>(count) && value == std::floor(value);
}

} // namespace indt
