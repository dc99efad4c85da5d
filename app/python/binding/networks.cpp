#include "binding.h"

#include "formats/weights_export.h"
#include "tree/wording.h"
#include "workflow/evaluation.h"
#include "workflow/fit_advice.h"
#include "workflow/own_network.h"
#include "workflow/training.h"

namespace indt::python {
namespace {

/// Returns the model with its networks, and any advice on the fit.
auto fitNetworksTo(const Model& model, const Options& options, const py::object& progress) {
    const TrainedForest& forest = model.withRows("fitting networks");
    const Settings settings = settingsFrom(options, {Setting::Group::Fitting});
    requireApplicable(settings.fitting, {&settings.fitting.method, 1});
    return resultOfJob(progress, [&](const JobControl& control) {
        std::vector<std::string> notes;
        for (const Message& advice :
             {onLossWeights(settings.fitting), onSharedCoordinates(forest, settings.fitting, control)})
            if (!advice.empty())
                notes.push_back(inPythonsWords(advice));
        const Run run =
            fitRun({model.run.forest}, settings.fitting, settings.threads, control, {.abandon = control.stop});
        return std::pair(Model{run, Reconstructed}, notes);
    });
}

/// By the keys of a sweep's figures.
std::map<std::string, double> figuresOfFit(const Model& model) {
    const Figures figures = resultOfJob(py::none(), [&](const JobControl& control) {
        return figuresOf(model.run, evaluate(model.run, control), control);
    });
    std::map<std::string, double> byKey;
    for (const FigureInfo& info : allFigures())
        byKey[info.key] = figures[info.figure];
    return byKey;
}

std::pair<std::size_t, std::size_t> exactTreesAndNodes(const Model& model) {
    const Exactness exact = exactnessOf(model.forest().trees, model.run.trees(Reconstructed));
    return {exact.trees, exact.nodes};
}

/// Each tensor's type, shape and bytes.
py::dict weightsByName(const Model& model) {
    py::dict weights;
    for (const auto& [name, tensor] : weightsOf(model.run, {.format = Format::Weights}).tensors) {
        std::string bytes;
        tensor.pour([&](std::string_view piece) { bytes += piece; });
        weights[py::str(name)] = py::make_tuple(tensor.dtype, tensor.shape, py::bytes(bytes));
    }
    return weights;
}

TreeEncoding encodingOf(const Model& model, const Options& options) {
    return {model.withRows("encoding a tree"), settingsFrom(options, {Setting::Group::Fitting}).fitting};
}

Doubles widened(std::span<const float> floats) {
    return Doubles({floats.begin(), floats.end()});
}

/// The samples' nodes, inputs and targets, and where each head's outputs begin.
auto encodeTree(const Model& model, std::int64_t tree, const Options& options) {
    const TreeEncoding encoding = encodingOf(model, options);
    const TreeEncoding::Samples samples = encoding.samplesOf(model.treeAt(tree, Original));
    return std::tuple(samples.nodes, widened(samples.inputs), widened(samples.targets),
                      std::pair(encoding.firstOutput(ThresholdHead), encoding.firstOutput(LeafHead)));
}

/// A row for each node of either tree: its index, its status, both contents, its drift and the rows that it reroutes.
auto differencesOf(const TrainedForest& forest, const Tree& original, const Tree& decoded) {
    const Rows rows = allRows(forest.data->rows());
    const auto textAt = [&](const Tree& tree, int position) {
        return position == Node::none ? std::string() : describeInFull(forest.schema, tree.nodes()[position]);
    };
    std::vector<std::tuple<NodeIndex, std::string, std::string, std::string, double, std::size_t>> table;
    for (const NodePair& pair : compareTrees(original, decoded, forest.labelled(rows)).nodes) {
        const bool isLeaf = pair.position[Original] != Node::none && original.nodes()[pair.position[Original]].isLeaf();
        table.emplace_back(pair.index, describe(pair.status, forest.schema.leafKind(), isLeaf),
                           textAt(original, pair.position[Original]), textAt(decoded, pair.position[Reconstructed]),
                           pair.drift, pair.rerouted);
    }
    return table;
}

/// `network` takes the inputs and their width, and returns a flat array of doubles.
auto decodeWith(const Model& model, const py::function& network, std::int64_t tree, const Options& options) {
    const TreeEncoding encoding = encodingOf(model, options);
    const Tree& original = model.treeAt(tree, Original);
    const DecodedTree decoded = encoding.decode(
        [&](std::span<const float> inputs) { return itemsOf<double>(network(widened(inputs), encoding.inputs())); });
    return std::pair(Model{withOnlyTree(model.forest(), static_cast<std::size_t>(tree), decoded.tree)},
                     differencesOf(model.forest(), original, decoded.tree));
}

} // namespace

void bindNetworks(py::module_& module) {
    module.def("fit_networks", fitNetworksTo);
    module.def("figures", figuresOfFit);
    module.def("exactness", exactTreesAndNodes);
    module.def("weights", weightsByName);
    module.def("encode", encodeTree);
    module.def("decode", decodeWith);
}

} // namespace indt::python
