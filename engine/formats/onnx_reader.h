#pragma once

#include "data/dataset.h"
#include "formats/malformed.h"
#include "tree/tree.h"

namespace indt {

/// An ONNX tree ensemble, checked, but not yet matched with any data.
struct ImportedModel {
    Task task = Task::Classification;
    std::vector<std::string> classes;
    std::optional<std::size_t> inputCount;
    std::vector<InputColumn> inputs; ///< names and categories, known only in files that indt wrote
    std::optional<Rotation> rotation;
    Forest trees; ///< a class leaf has its probabilities in `shares`
};

/// Reads what skl2onnx writes for forests and single trees, and what `exportOnnx` writes. Throws `Malformed`.
ImportedModel readOnnx(std::string_view bytes);

} // namespace indt
