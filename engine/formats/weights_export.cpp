#include "formats/weights_export.h"

#include "base/text.h"
#include "formats/fit_tensors.h"
#include "formats/network_tensors.h"
#include "formats/schema_tensors.h"
#include "tree/shares.h"

#include <algorithm>

namespace indt {
namespace {

/// What an output per class holds of a probability.
constexpr double plainProbabilityError = 0.005;

bool isNearlyTheSame(const Node& a, const Node& b, const Schema& schema) {
    if (!a.isLeaf() || !b.isLeaf() || !schema.hasSoftLeaves())
        return sameContent(a, b);
    return std::ranges::equal(probabilitiesOf(a, schema.classes.size()), probabilitiesOf(b, schema.classes.size()),
                              [](double p, double q) { return std::abs(p - q) <= plainProbabilityError; });
}

std::string noteOnPlain(const Forest& wanted, const Forest& held, const Schema& schema) {
    std::size_t same = 0;
    for (std::size_t tree = 0; tree < wanted.size(); ++tree)
        same += std::ranges::equal(wanted[tree].nodes(), held[tree].nodes(),
                                   [&](const Node& a, const Node& b) { return isNearlyTheSame(a, b, schema); })
                    ? 1
                    : 0;
    return "The run's networks have a form that the weights format lacks, so plain ones were fitted for this file. "
           "They hold " +
           countText(same) + " of " + counted(wanted.size(), "tree") +
           (schema.hasSoftLeaves() ? ", with probabilities within " + exactText(plainProbabilityError) : " exactly") +
           ". The networks format has the run's own.";
}

/// Fits plain networks, by the run's method, to the trees that its own networks hold.
WeightsFile refitted(const ExportSelection& selection, int threads, const JobControl& control) {
    const Forest trees(selection.trees.begin(), selection.trees.end());
    FitOptions options = selection.run.fit->options;
    options.epochs.reset();
    const Fit fit = fitNetworks({.forest = trees,
                                 .schema = selection.schema,
                                 .options = options,
                                 .seed = options.seed.value_or(selection.run.forest->options.seed),
                                 .threads = threads,
                                 .abandon = control.stop,
                                 .form = NetworkForm::Plain},
                                control);
    control.throwIfStopped();
    const Forest held = decodeForest(*fit.model, selection.schema, threads, control).trees;
    return {.model = fit.model, .notes = {noteOnPlain(trees, held, selection.schema)}};
}

} // namespace

bool needsRefit(const Run& run, Format format) {
    return format == Format::Weights && run.fit && !run.fit->model->isPlain();
}

WeightsFile weightsOf(const Run& run, const ExportOptions& options, const JobControl& control) {
    const ExportSelection selection(run, {.side = Reconstructed, .tree = options.tree});
    const bool refit = needsRefit(run, options.format);
    WeightsFile file = refit ? refitted(selection, options.threads, control) : WeightsFile{run.fit->model};
    const std::size_t first = options.tree.value_or(0);
    file.tensors.metadata["format"] = options.format == Format::Weights ? "indt-weights" : "indt-networks";
    putSchema(file.tensors, selection.schema);
    putNetworks(file.tensors, *file.model, {refit ? 0 : first, selection.trees.size(), first + 1});
    file.tensors.metadata["fitting"] = settingsJson(settingsOf(run), {Setting::Group::Fitting});
    if (options.format == Format::Weights) // as released: the tensors say all there is to say of plain networks
        file.tensors.metadata.erase("networks");
    return file;
}

} // namespace indt
