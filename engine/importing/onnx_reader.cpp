#include "base/memory.h"
#include "base/text.h"
#include "data/limits.h"
#include "formats/schema_tensors.h"
#include "importing/model_json.h"
#include "importing/model_readers.h"
#include "importing/onnx_trees.h"
#include "tree/float_cuts.h"
#include "tree/shares.h"

#include <numeric>

namespace indt {
namespace {

using Weights = std::span<const LeafWeight>;

constexpr std::string_view boostedInOnnx =
    ". For a boosted model, import XGBoost's JSON, LightGBM's text file, or what sklearn_to_indt.py writes";

void setNoisyShares(Node& leaf, std::vector<double> shares) {
    constexpr double floatNoise = 1e-6;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (!(std::abs(sum - 1) < 1e-3 && std::ranges::min(shares) > -floatNoise))
        throw Unsupported("its leaves do not hold class probabilities" + std::string(boostedInOnnx));
    for (double& share : shares)
        share = share < floatNoise ? 0 : share > 1 - floatNoise ? 1 : share;
    setShares(leaf, shares);
}

/// Whether the value is the graph's input, or that cast to floats or doubles.
bool isGraphInput(const onnx::GraphProto& graph, const std::string& name) {
    const auto castsInput = [&](const onnx::NodeProto& node) {
        const std::int64_t type = Attributes(node)["to"].i();
        return node.op_type() == "Cast" && (type == onnx::TensorProto::FLOAT || type == onnx::TensorProto::DOUBLE) &&
               node.input_size() == 1 && node.input(0) == graph.input(0).name() && node.output_size() == 1 &&
               node.output(0) == name;
    };
    return name == graph.input(0).name() || std::ranges::any_of(graph.node(), castsInput);
}

const onnx::NodeProto& findEnsemble(const onnx::GraphProto& graph, bool ours) {
    const onnx::NodeProto* ensemble = nullptr;
    for (const onnx::NodeProto& node : graph.node()) {
        const std::string& type = node.op_type();
        if (type == "TreeEnsembleClassifier" || type == "TreeEnsembleRegressor")
            require(std::exchange(ensemble, &node) == nullptr, "it has more than one tree ensemble");
        else if (!ours && type != "Cast" && type != "Identity" && type != "ZipMap" && type != "Reshape")
            throw Unsupported("the operator " + inQuotes(type) +
                              " is not supported. Convert the forest alone, without a pipeline");
    }
    if (ensemble == nullptr)
        throw Malformed("it holds no tree ensemble");
    require(graph.input_size() == 1 && ensemble->input_size() == 1 && (ours || isGraphInput(graph, ensemble->input(0))),
            "its trees do not read one input matrix directly");
    const Attributes attributes(*ensemble);
    if (const std::string& name = attributes["post_transform"].s(); !name.empty() && name != "NONE")
        throw Unsupported("the post_transform " + inQuotes(name) + " is not supported" + std::string(boostedInOnnx));
    if (const std::string& name = attributes["aggregate_function"].s(); !name.empty() && name != "SUM")
        throw Unsupported("the aggregate_function " + inQuotes(name) + " is not supported");
    for (const double base : attributes.reals("base_values")) // and the converters may have dropped a link
        if (base != 0)
            throw Unsupported("base_values are not supported" + std::string(boostedInOnnx));
    return *ensemble;
}

void checkClasses(const ImportedModel& model, const Attributes& attributes) {
    require(model.task == Task::Regression || (!model.classes.empty() && model.classes.size() <= limits::classes),
            "it must have from 1 to 1,000 classes");
    requireMemory(4.0 * attributes["nodes_modes"].strings_size() * static_cast<double>(model.classes.size()),
                  "This model", "Use fewer or smaller trees.");
}

/// A forest's regressor is a sum too, of leaves that were divided beforehand. Only these marks tell the two apart.
bool isBoostedRegressor(const onnx::NodeProto& node) {
    return node.op_type() == "TreeEnsembleRegressor" &&
           (!Attributes(node).reals("base_values").empty() || looseKey(node.name()).find("gbm") != std::string::npos);
}

void readForeignRegressor(const onnx::NodeProto& node, NodeFiller fill, ImportedModel& model) {
    const Attributes attributes(node);
    if (attributes["n_targets"].i() != 1)
        throw Unsupported("it has several targets, which is not supported");
    model.task = Task::Regression;
    const bool boosted = isBoostedRegressor(node);
    fill.leaf = [boosted](Node& leaf, Weights weights, std::size_t trees) {
        for (const LeafWeight& weight : weights)
            leaf.value += weight.weight * (boosted ? 1 : static_cast<double>(trees));
    };
    model.trees = readTrees(attributes, "target", fill);
    if (boosted)
        model.boosting = Boosting{Link::Identity, {0}, std::vector<std::uint32_t>(model.trees.size())};
}

void readForeignClassifier(const Attributes& attributes, NodeFiller fill, ImportedModel& model) {
    const auto& names = attributes["classlabels_strings"].strings();
    model.classes.assign(names.begin(), names.end());
    for (const std::int64_t label : attributes["classlabels_int64s"].ints())
        model.classes.push_back(std::to_string(label));
    checkClasses(model, attributes);
    const auto& ids = attributes["class_ids"].ints();
    // For two classes skl2onnx writes one weight per leaf: the second class's probability.
    const bool secondOnly =
        model.classes.size() == 2 && std::adjacent_find(ids.begin(), ids.end(), std::not_equal_to()) == ids.end();
    fill.leaf = [&](Node& leaf, Weights weights, std::size_t trees) {
        std::vector<double> shares(model.classes.size());
        for (const LeafWeight& weight : weights) {
            require(weight.output >= 0 && weight.output < std::ssize(shares), "a leaf names a class that is not there");
            shares[secondOnly ? 1 : weight.output] += weight.weight * static_cast<double>(trees);
        }
        if (secondOnly)
            shares[0] = 1 - shares[1];
        setNoisyShares(leaf, std::move(shares));
    };
    model.trees = readTrees(attributes, "class", fill);
}

void readForeign(const onnx::ModelProto& file, const onnx::NodeProto& node, ImportedModel& model) {
    const auto& input = file.graph().input(0).type().tensor_type();
    model.mayTakeMoreInputs = input.shape().dim_size() != 2 || !input.shape().dim(1).has_dim_value();
    model.setInputCount(model.mayTakeMoreInputs ? 1 : static_cast<double>(input.shape().dim(1).dim_value()));
    // scikit-learn compares floats whatever the model's input is.
    const bool scikitLearn = file.producer_name() == "skl2onnx" && !isBoostedRegressor(node);
    const bool comparesFloats = scikitLearn || input.elem_type() != onnx::TensorProto::DOUBLE;
    bool anyMissingLeft = false;
    const NodeFiller fill{[&](const Test& listed, std::span<const double> equalTo) {
        if (!equalTo.empty())
            throw Unsupported("the node mode BRANCH_EQ is not supported" + std::string(boostedInOnnx));
        if (model.mayTakeMoreInputs && listed.feature() >= std::ssize(model.inputs))
            model.setInputCount(listed.feature() + 1);
        model.inputAt(listed.feature());
        anyMissingLeft |= listed.missingLeft();
        return comparesFloats ? Test::atMost(listed.feature(), cutUpToFloat(listed.threshold()), listed.missingLeft())
                              : listed;
    }};
    if (node.op_type() == "TreeEnsembleRegressor")
        readForeignRegressor(node, fill, model);
    else
        readForeignClassifier(Attributes(node), fill, model);
    model.remarks.missingSidesLost = scikitLearn && !anyMissingLeft;
}

std::optional<Rotation> readRotation(const onnx::GraphProto& graph, const std::vector<ModelInput>& inputs) {
    const std::vector<double> columns = realsOf(initializer(graph, "pca_columns"));
    if (columns.empty())
        return std::nullopt;
    const std::size_t size = columns.size();
    const std::vector<double> means = realsOf(initializer(graph, "pca_means"));
    const std::vector<double> deviations = realsOf(initializer(graph, "pca_deviations"));
    Rotation rotation{.loadings = realsOf(initializer(graph, "pca_loadings"))};
    require(means.size() == size && deviations.size() == size && rotation.loadings.size() == size * size,
            "its rotation is not square");
    const char* impossible = "its rotation is impossible";
    for (std::size_t term = 0; term < size; ++term) {
        require(isPosition(columns[term], inputs.size()) && (term == 0 || columns[term] > columns[term - 1]),
                impossible);
        rotation.columns.push_back(static_cast<std::size_t>(columns[term]));
        require(inputs[rotation.columns.back()].feature.kind == ColumnKind::Numeric &&
                    std::isfinite(means[term] + deviations[term]) && deviations[term] > 0,
                impossible);
        rotation.spreads.push_back({means[term], deviations[term]});
    }
    return rotation;
}

/// Null if the file has no such entry.
const std::string* metadataOf(const onnx::ModelProto& file, std::string_view key) {
    for (const onnx::StringStringEntryProto& entry : file.metadata_props())
        if (entry.key() == key)
            return &entry.value();
    return nullptr;
}

void readOwnInputs(const onnx::GraphProto& graph, const JsonView& inputs, ImportedModel& model) {
    if (!realsOf(initializer(graph, "pair_factors")).empty())
        throw pairsAreUnsupported();
    model.setInputCount(static_cast<double>(inputs.size()));
    const std::vector<double> markers = realsOf(initializer(graph, "missing_markers"));
    for (std::size_t at = 0; at < model.inputs.size(); ++at) {
        const JsonView input = inputs.at(at);
        const std::vector<std::string> categories = input["categories"].texts();
        const ColumnKind kind = categories.empty() ? ColumnKind::Numeric : ColumnKind::Categorical;
        model.inputs[at] = {{input["name"].text(), kind, categories}};
        model.inputs[at].feature.style.wholeCodes = styleIn(input).wholeCodes;
        if (at < markers.size() && std::isfinite(markers[at]))
            model.inputs[at].missingMarker = markers[at];
    }
    model.rotation = readRotation(graph, model.inputs);
}

/// From the matrix that takes the trees' answers to the classes' totals.
std::vector<std::uint32_t> treeClassesOf(const onnx::GraphProto& graph, std::size_t trees, std::size_t classes) {
    std::vector<std::uint32_t> labels(trees);
    const std::vector<double> places = realsOf(initializer(graph, "tree_classes"));
    require(places.size() == trees * classes, "not every tree has a class");
    for (std::size_t at = 0; at < places.size(); ++at)
        if (places[at] != 0)
            labels[at / classes] = static_cast<std::uint32_t>(at % classes);
    return labels;
}

void readOwn(const onnx::ModelProto& file, const onnx::NodeProto& node, ImportedModel& model) {
    const onnx::GraphProto& graph = file.graph();
    const auto& classes = initializer(graph, "classes").string_data();
    model.classes.assign(classes.begin(), classes.end());
    model.task = classes.empty() ? Task::Regression : Task::Classification;
    checkClasses(model, Attributes(node));
    if (const std::string* boosting = metadataOf(file, "indt.boosting"))
        model.boosting = boostingIn(parseModelJson(*boosting), model.classes.size());
    const std::vector<double> answers = realsOf(initializer(graph, "leaf_answers"));
    const bool holdsValues = model.task == Task::Regression || model.boosting;
    const std::size_t width = holdsValues ? 1 : model.classes.size();
    const std::vector<double> labels = realsOf(initializer(graph, "leaf_classes"));
    const auto split = [&](const Test& listed, std::span<const double> equalTo) {
        ModelInput& input = model.inputs[model.inputAt(listed.feature())];
        const std::size_t categories = input.feature.categories.size();
        const char* unsuited = "a split does not suit its column";
        const bool asksPresence = equalTo.empty() && listed.threshold() == infinity;
        require(!equalTo.empty() || categories == 0 || asksPresence, unsuited);
        require(std::ranges::all_of(equalTo, [&](double code) { return isPosition(code, categories); }), unsuited);
        if (!equalTo.empty())
            return Test::inSet(listed.feature(), input.addSet({equalTo.begin(), equalTo.end()}), listed.missingLeft());
        return asksPresence ? Test::isPresent(listed.feature(), listed.missingLeft()) : listed;
    };
    const auto leaf = [&](Node& leaf, Weights weights, std::size_t) {
        require(weights.size() == 1 && isPosition(weights[0].weight, answers.size() / width), "a leaf has no answer");
        const auto answer = std::span(answers).subspan(static_cast<std::size_t>(weights[0].weight) * width, width);
        require(holdsValues || std::ranges::all_of(answer, [](double share) { return share >= 0 && share <= 1; }),
                "a probability is impossible");
        if (holdsValues)
            leaf.value = answer.front();
        else
            setShares(leaf, answer);
        if (const auto number = static_cast<std::size_t>(weights[0].weight); !labels.empty()) {
            require(number < labels.size() && isPosition(labels[number], model.classes.size()), "a leaf has no class");
            leaf.value = labels[number];
        }
    };
    model.trees = readTrees(Attributes(node), "target", {split, leaf});
    model.leavesStateClass = !labels.empty();
    require(!model.leavesStateClass || (!holdsValues && model.trees.size() == 1), "its leaves' classes do not suit it");
    if (model.boosting)
        model.boosting->treeClasses = treeClassesOf(graph, model.trees.size(), model.classes.size());
}

} // namespace

ImportedModel readOnnx(std::string_view bytes) {
    onnx::ModelProto file;
    require(file.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) && file.has_graph(),
            "it is cut short, or no model in a known format");
    const std::string* ownInputs = metadataOf(file, "indt.inputs");
    const onnx::NodeProto& node = findEnsemble(file.graph(), ownInputs != nullptr);
    ImportedModel model;
    if (ownInputs == nullptr) {
        readForeign(file, node, model);
        return model;
    }
    readOwnInputs(file.graph(), parseModelJson(*ownInputs), model);
    readOwn(file, node, model);
    return model;
}

} // namespace indt
