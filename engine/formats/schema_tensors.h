#pragma once

#include "data/schema.h"
#include "formats/safetensors.h"

class QJsonObject;
class QJsonValue;

namespace indt {

/// The object with the style's keys, of which a column of plain numbers has none.
QJsonObject withStyle(const ValueStyle& style, QJsonObject object);
ValueStyle styleIn(const QJsonValue& object);

Rotation rotationIn(const QJsonValue& object, std::span<const Feature> features);
/// The link and the start.
std::vector<MissingMarker> missingMarkersIn(const QJsonObject& object, std::size_t columns);

QJsonObject boostingJson(const Boosting& boosting);
Boosting boostingIn(const QJsonValue& object, std::size_t classes);

/// Names, kinds and classes, without the grids.
QJsonObject schemaJson(const Schema& schema);

void putSchema(Tensors& file, const Schema& schema);
Schema getSchema(const Tensors& file);

/// Whether the value is a position in a list of that many items.
inline bool isPosition(double value, std::size_t count) {
    return value >= 0 && value < static_cast<double>(count) && value == std::floor(value);
}

} // namespace indt
