#pragma once

#include "formats/json.h"
#include "importing/imported_model.h"

// Each of these throws `Malformed`.
namespace indt {

/// Any of the formats below, told apart by content.
ImportedModel readModel(std::string_view bytes);

/// What skl2onnx writes for forests and single trees, a regressor of LightGBM, and what `exportOnnx` writes.
ImportedModel readOnnx(std::string_view bytes);
ImportedModel readLightGbm(std::string_view text);
ImportedModel readXgboost(const JsonView& file);
/// What `exportJson` and sklearn_to_indt.py write.
ImportedModel readOwnJson(const JsonView& file);

/// For indt's own exports of a small tree with two-column tests.
inline Unsupported pairsAreUnsupported() {
    return Unsupported{
        "its tree tests pairs of columns, which only a run holds. Open the run that it was exported from"};
}

} // namespace indt
