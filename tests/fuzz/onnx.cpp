#include "workflow/evaluation.h"
#include "workflow/importing.h"
#include "workflow/training.h"

namespace {

/// Two rows in the shape that the model asks for.
indt::Dataset dataFor(const indt::ImportedModel& ensemble) {
    const auto column = std::make_shared<const std::vector<double>>(2, 0.0);
    indt::Dataset data{.inputs = ensemble.inputs, .target = column, .fileRows = {0, 1}};
    data.inputs.resize(std::clamp<std::size_t>(ensemble.inputCount.value_or(1), 1, 20));
    data.values.columns.assign(data.inputs.size(), column);
    if (!ensemble.classes.empty())
        data.targetColumn = {"y", indt::ColumnKind::Categorical, {ensemble.classes.front()}};
    return data;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace indt;
    try {
        const ImportedModel ensemble = readOnnx({bytes, size});
        evaluate(fitRun(adoptModel(dataFor(ensemble), ensemble, "fuzz", {.testFraction = 0.5}),
                        {.epochs = 1, .width = 2}, 1));
    } catch (const Error&) { // a refusal is a right answer
    }
    return 0;
}
