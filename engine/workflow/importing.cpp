#include "workflow/importing.h"

#include "base/files.h"
#include "data/limits.h"
#include "data/schema_builder.h"
#include "importing/model_readers.h"
#include "importing/translation.h"
#include "splitting/row_splitter.h"

namespace indt {
namespace {

Vote voteFor(const ImportedModel& model, Vote wanted) {
    const auto isMixed = [](const Node& node) { return node.shares.size() > 1; };
    const auto hasMixedLeaves = [&](const Tree& tree) { return std::ranges::any_of(tree.nodes(), isMixed); };
    if (model.boosting || model.leavesStateClass)
        return Vote::Majority; // which it does not use
    return std::ranges::any_of(model.trees, hasMixedLeaves) ? Vote::Soft : wanted;
}

std::vector<std::size_t> columnsWithZeroMissing(const ImportedModel& model, std::span<const InputSource> sources) {
    std::vector<std::size_t> columns;
    for (std::size_t input = 0; input < sources.size(); ++input)
        if (model.inputs[input].zeroIsMissing && sources[input].kind == InputSource::Kind::Number)
            columns.push_back(sources[input].column);
    std::ranges::sort(columns);
    return columns;
}

} // namespace

Run adoptModel(const Dataset& data, ImportedModel model, const std::string& source, const ForestOptions& options,
               int threads, const JobControl& control) {
    const Stopwatch watch;
    auto matched = std::make_shared<Dataset>(data);
    const std::vector<InputSource> sources = matchInputs(*matched, model);
    matchTarget(*matched, model);
    auto forest = std::make_shared<TrainedForest>();
    forest->data = matched;
    forest->origin = Origin::Imported;
    forest->importedFrom = source;
    forest->importRemarks = model.remarks;
    forest->options = {.testFraction = options.testFraction,
                       .seed = options.seed,
                       .vote = voteFor(model, options.vote),
                       .split = options.split};
    forest->split = RowSplitter(*matched, options.split).holdOut(options.testFraction, options.seed);
    const Schema view{.rotation = model.rotation, .zeroIsMissing = columnsWithZeroMissing(model, sources)};
    forest->features = view.featuresOf(matched->values, control);
    forest->rowsInDoubt = model.remarks.rowsInDoubt(forest->features);
    forest->schema = makeSchema(*matched, forest->features, forest->split.training,
                                {view.rotation, forest->options.vote, threads, view.zeroIsMissing}, control);
    forest->schema.boosting = model.boosting;
    forest->schema.probabilitiesBesideClass = model.leavesStateClass;
    forest->trees = translateTrees(model, sources, forest->schema, control);
    forest->seconds = watch.seconds();
    return {forest};
}

Run importForest(const Dataset& data, const std::string& path, const ForestOptions& options, int threads,
                 const JobControl& control) {
    const std::string bytes = readFile(path, limits::fileBytes - 1);
    ImportedModel model;
    try {
        model = readModel(bytes);
    } catch (const Unsupported& error) {
        throw Error({path}, "cannot be imported: " + error.message() + ".");
    } catch (const Malformed& error) {
        throw Error({path},
                    "cannot be imported: " + error.message() +
                        ". Save the model again, as XGBoost's JSON, LightGBM's text file, indt's JSON or ONNX.");
    } catch (const Error& error) {
        throw Error({path}, error.message());
    }
    try {
        return adoptModel(data, std::move(model), path, options, threads, control);
    } catch (const Error& error) {
        throw Error({path}, "does not fit the data: " + error.message());
    }
}

} // namespace indt
