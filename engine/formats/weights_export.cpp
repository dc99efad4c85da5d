#include "formats/weights_export.h"

#include "formats/fit_tensors.h"
#include "formats/network_tensors.h"
#include "formats/schema_tensors.h"

namespace indt {

Tensors weightsOf(const Run& run, const ExportOptions& options) {
    const ExportSelection selection(run, {.side = Reconstructed, .tree = options.tree});
    const std::size_t first = options.tree.value_or(0);
    Tensors file;
    file.metadata["format"] = options.format == Format::Weights ? "indt-weights" : "indt-networks";
    if (const auto warning = selection.warning())
        file.metadata["warning"] = *warning;
    putSchema(file, selection.schema);
    putNetworks(file, *run.fit->model, {.first = first, .count = selection.trees.size(), .firstNumber = first + 1});
    file.metadata["fitting"] = settingsJson(settingsOf(run), {Setting::Group::Fitting});
    return file;
}

} // namespace indt
