#include "data/schema_builder.h"

#include "base/text.h"
#include "base/thread_pool.h"
#include "data/grids.h"

namespace indt {

Schema makeSchema(const Dataset& data, const Matrix& features, const Rows& training, const SchemaOptions& options,
                  const JobControl& control) {
    Schema schema{.task = data.task(),
                  .vote = options.vote,
                  .target = data.targetColumn.name,
                  .classes = data.targetColumn.categories,
                  .targetStyle = data.targetColumn.style,
                  .missingMarkers = options.missingMarkers};
    for (const InputColumn& input : data.inputs)
        schema.features.push_back(
            {.name = input.name, .kind = input.kind, .categories = input.categories, .style = input.style});
    if (options.rotation) {
        schema.rotation = options.rotation;
        for (std::size_t component = 0; component < schema.rotation->columns.size(); ++component)
            schema.features[schema.rotation->columns[component]] = {"PC" + std::to_string(component + 1)};
    }
    ThreadPool(options.threads, schema.features.size())
        .forEach(schema.features.size(), [&](std::size_t feature, std::size_t) {
            control.throwIfStopped();
            fillGrid(schema.features[feature], *features.columns[feature], training);
        });
    if (schema.task == Task::Regression)
        fillLeafLevels(schema, *data.target, training);
    return schema;
}

void addPairs(Schema& schema, Matrix& features, std::span<const ColumnPair> pairs, const Rows& training) {
    for (const ColumnPair& pair : pairs) {
        const double size = std::abs(pair.factor);
        Feature feature{schema.features[pair.first].name + (pair.factor < 0 ? " − " : " + ") +
                        (size == 1 ? "" : roundedText(size) + " × ") + schema.features[pair.second].name};
        features = withPairs(std::move(features), {&pair, 1});
        // Sums that differ only by the rounding of doubles get no cut between them.
        std::vector<double> coarse = *features.columns.back();
        const double grain = 1e-7 * spreadOf(coarse, training).deviation;
        for (double& value : coarse)
            value = std::round(value / grain) * grain;
        fillGrid(feature, coarse, training);
        feature.thresholdsBetweenCuts = false;
        schema.features.push_back(std::move(feature));
        schema.pairs.push_back(pair);
    }
}

} // namespace indt
