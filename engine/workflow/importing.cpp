#include "workflow/importing.h"

#include "base/files.h"
#include "data/limits.h"
#include "data/schema_builder.h"
#include "importing/checking/model_check.h"
#include "importing/model_readers.h"
#include "importing/stated_facts.h"
#include "importing/translation.h"
#include "splitting/row_splitter.h"

#include "base/byte_source.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/run_file.h"

#include <filesystem>

namespace indt {
namespace {

Vote voteFor(const ImportedModel& model, Vote wanted) {
    const auto isMixed = [](const Node& node) { return node.shares.size() > 1; };
    const auto hasMixedLeaves = [&](const Tree& tree) { return std::ranges::any_of(tree.nodes(), isMixed); };
    if (model.boosting || model.leavesStateClass)
        return Vote::Majority; // which it does not use
    return std::ranges::any_of(model.trees, hasMixedLeaves) ? Vote::Soft : wanted;
}

std::vector<MissingMarker> missingMarkersOf(const ImportedModel& model, std::span<const InputSource> sources) {
    std::vector<MissingMarker> markers;
    for (std::size_t input = 0; input < sources.size(); ++input)
        if (const auto marker = model.inputs[input].missingMarker;
            marker && sources[input].kind == InputSource::Kind::Number)
            markers.push_back({sources[input].column, *marker});
    std::ranges::sort(markers, {}, &MissingMarker::column);
    const auto sameColumn = [](const MissingMarker& a, const MissingMarker& b) { return a.column == b.column; };
    markers.erase(std::unique(markers.begin(), markers.end(), sameColumn), markers.end());
    return markers;
}

/// Unpacked, if the file is gzip. A run gives its trees as it would export them.
std::string bytesOfModel(const std::string& path, const JobControl& control) {
    if (isRunFile(path))
        return exportBytes(openModel(path, 0, control), {Format::Json});
    ByteSource source({path, limits::fileBytes - 1}, control);
    requireMemory(static_cast<double>(source.size()), path, "Use fewer or smaller trees.");
    std::string bytes(std::min(source.size(), limits::fileBytes - 1), '\0');
    source.rewind();
    bytes.resize(source.read(bytes));
    return bytes;
}

std::shared_ptr<TrainedForest> translatedForest(const std::shared_ptr<const Dataset>& matched,
                                                const ImportedModel& model, std::span<const InputSource> sources,
                                                const std::string& source, const Settings& settings,
                                                const JobControl& control) {
    const ForestOptions& options = settings.forest;
    auto forest = std::make_shared<TrainedForest>();
    forest->data = matched;
    forest->origin = Origin::Imported;
    forest->importedFrom = source;
    forest->importOptions = settings.importing;
    forest->importRemarks = model.remarks;
    forest->options = {.testFraction = options.testFraction,
                       .seed = options.seed,
                       .vote = voteFor(model, options.vote),
                       .split = options.split};
    forest->split = RowSplitter(*matched, options.split).holdOut(options.testFraction, options.seed);
    const Schema view{.rotation = model.rotation, .missingMarkers = missingMarkersOf(model, sources)};
    forest->features = view.featuresOf(matched->values, control);
    forest->rowsInDoubt = model.remarks.rowsInDoubt(forest->features);
    forest->schema = makeSchema(*matched, forest->features, forest->split.training,
                                {view.rotation, forest->options.vote, settings.threads, view.missingMarkers}, control);
    forest->schema.boosting = model.boosting;
    forest->schema.probabilitiesBesideClass = model.leavesStateClass;
    forest->trees = translateTrees(model, sources, forest->schema, control);
    return forest;
}

} // namespace

Run adoptFoldedModel(const Dataset& data, ImportedModel model, const std::map<std::size_t, InputFold>& folds,
                     const std::string& source, const Settings& settings, const JobControl& control) {
    auto matched = std::make_shared<Dataset>(data);
    const std::vector<InputSource> sources = foldInputs(model, folds, data);
    matchTarget(*matched, model);
    return {translatedForest(matched, model, sources, source, settings, control)};
}

Run adoptModel(const Dataset& data, ImportedModel model, const std::string& source, const Settings& settings,
               const JobControl& control) {
    const Stopwatch watch;
    auto matched = std::make_shared<Dataset>(data);
    const std::vector<InputSource> sources = matchInputs(*matched, model);
    matchTarget(*matched, model);
    const auto forest = translatedForest(matched, model, sources, source, settings, control);
    if (const Message mismatch = mismatchOf(model, sources, *forest, control); !mismatch.empty()) {
        if (!settings.importing.trust)
            throw Error(mismatch + " If the data has really changed since training, give {trust-model}."_message);
        forest->importRemarks.notes.push_back("The model is trusted as asked, although " + mismatch.withFlags());
    }
    forest->seconds = watch.seconds();
    return {forest};
}

Run importForest(const Dataset& data, const std::string& path, const Settings& settings, const JobControl& control) {
    const std::string bytes = bytesOfModel(path, control);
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
        applyOptions(model, settings.importing);
    } catch (const Error& error) {
        throw Mismatch({path}, error.message());
    }
    try {
        return adoptModel(data, std::move(model), path, settings, control);
    } catch (const Error& error) {
        throw Mismatch({path}, "does not fit the data: " + error.message());
    }
}

bool isModelFile(const std::string& path) {
    std::error_code absent; // a pipe is not looked into, which would use up its bytes
    if (!std::filesystem::is_regular_file(path, absent) || std::filesystem::is_empty(path, absent))
        return false;
    const std::string head = InputFile(path, limits::fileBytes).read(0, 256);
    const std::string_view start = trimmed(head);
    if (start.starts_with("binf") && head.find('\0') != std::string::npos)
        return true;
    if (!start.starts_with('{') && !start.starts_with("tree\n") && !start.starts_with("tree\r") &&
        !start.starts_with('\x08'))
        return false; // an ONNX file opens with that byte
    try {
        readModel(readFile(path, limits::fileBytes - 1));
    } catch (const Unsupported&) {
        return true;
    } catch (const Malformed&) {
        return false;
    }
    return true;
}

Error modelWithoutData(const std::string& path) {
    return {{path},
            "this is a model, and needs the data that it was trained on. Give both: indt fit DATA --forest MODEL."};
}

} // namespace indt
