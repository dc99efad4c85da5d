#include "run/tested_pairs.h"

namespace indt {

Run withTestedPairsOnly(const Run& run) {
    if (run.forest->schema.pairs.empty())
        return run;
    auto forest = std::make_shared<TrainedForest>(*run.forest);
    auto decoded = std::make_shared<DecodedForest>(run.fit ? *run.reconstruction : DecodedForest());
    Schema& schema = forest->schema;
    const auto inputs = static_cast<int>(schema.inputs());
    for (int feature = static_cast<int>(schema.features.size()) - 1; feature >= inputs; --feature) {
        if (anyTreeTests(forest->trees, feature) || anyTreeTests(decoded->trees, feature))
            continue;
        schema.pairs.erase(schema.pairs.begin() + (feature - inputs));
        schema.features.erase(schema.features.begin() + feature);
        forest->features.columns.erase(forest->features.columns.begin() + feature);
        renumberWithout(forest->trees, feature);
        renumberWithout(decoded->trees, feature);
    }
    return {forest, run.fit, run.fit ? decoded : nullptr};
}

} // namespace indt
