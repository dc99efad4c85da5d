#include "formats/onnx_reader.h"

#include "base/memory.h"
#include "base/text.h"
#include "data/limits.h"
#include "formats/json.h"
#include "formats/onnx_trees.h"
#include "formats/schema_tensors.h"
#include "tree/shares.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

using Weights = std::span<const LeafWeight>;

/// The model rounds its input to a float before it compares. This is the largest double that then passes.
double widenedThreshold(double threshold) {
    if (!(std::abs(threshold) < std::numeric_limits<float>::max()))
        return threshold;
    auto low = static_cast<float>(threshold);
    if (low > threshold)
        low = std::nextafter(low, std::numeric_limits<float>::lowest());
    const double middle = std::midpoint<double>(low, std::nextafter(low, std::numeric_limits<float>::max()));
    return static_cast<float>(middle) == low ? middle : std::nextafter(middle, low);
}

void setNoisyShares(Node& leaf, std::vector<double> shares) {
    constexpr double floatNoise = 1e-6;
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    require(std::abs(sum - 1) < 1e-3 && *std::min_element(shares.begin(), shares.end()) > -floatNoise,
            "its leaves do not hold class probabilities (boosted trees are not supported)");
    for (double& share : shares)
        share = share < floatNoise ? 0 : share > 1 - floatNoise ? 1 : share;
    setShares(leaf, shares);
}

const onnx::NodeProto& findEnsemble(const onnx::GraphProto& graph, bool ours) {
    const onnx::NodeProto* ensemble = nullptr;
    for (const onnx::NodeProto& node : graph.node()) {
        const std::string& type = node.op_type();
        if (type == "TreeEnsembleClassifier" || type == "TreeEnsembleRegressor")
            require(std::exchange(ensemble, &node) == nullptr, "it has more than one tree ensemble");
        else if (!ours && type != "Cast" && type != "Identity" && type != "ZipMap" && type != "Reshape")
            throw Malformed("the operator " + inQuotes(type) + " is not supported");
    }
    if (ensemble == nullptr)
        throw Malformed("it holds no tree ensemble");
    require(graph.input_size() == 1 && ensemble->input_size() == 1 &&
                (ours || ensemble->input(0) == graph.input(0).name()),
            "its trees do not read one input matrix directly");
    const Attributes attributes(*ensemble);
    if (const std::string& name = attributes["post_transform"].s(); !name.empty() && name != "NONE")
        throw Malformed("the post_transform " + inQuotes(name) + " is not supported");
    if (const std::string& name = attributes["aggregate_function"].s(); !name.empty() && name != "SUM")
        throw Malformed("the aggregate_function " + inQuotes(name) + " is not supported");
    for (const double base : attributes.reals("base_values"))
        require(base == 0, "base_values are not supported (they mean boosted trees)");
    return *ensemble;
}

void checkClasses(const ImportedModel& ensemble, const Attributes& attributes) {
    require(ensemble.task == Task::Regression ||
                (!ensemble.classes.empty() && ensemble.classes.size() <= limits::classes),
            "it must have from 1 to 1,000 classes");
    requireMemory(4.0 * attributes["nodes_modes"].strings_size() * static_cast<double>(ensemble.classes.size()),
                  "This model", "Use fewer or smaller trees.");
}

void readForeign(const onnx::NodeProto& node, bool floatInput, ImportedModel& ensemble) {
    const Attributes attributes(node);
    const auto split = [&](Node& node, bool equality) {
        require(!equality, "the node mode BRANCH_EQ is not supported");
        node.value = floatInput ? widenedThreshold(node.value) : node.value;
    };
    if (node.op_type() == "TreeEnsembleRegressor") {
        require(attributes["n_targets"].i() == 1, "several regression targets are not supported");
        ensemble.task = Task::Regression;
        const auto leaf = [](Node& leaf, Weights weights, std::size_t trees) {
            for (const LeafWeight& weight : weights)
                leaf.value += weight.weight * static_cast<double>(trees);
            require(std::isfinite(leaf.value), "a leaf's value is too large");
        };
        ensemble.trees = readTrees(attributes, "target", {split, leaf});
        return;
    }
    const auto& names = attributes["classlabels_strings"].strings();
    ensemble.classes.assign(names.begin(), names.end());
    for (const std::int64_t label : attributes["classlabels_int64s"].ints())
        ensemble.classes.push_back(std::to_string(label));
    checkClasses(ensemble, attributes);
    const auto& ids = attributes["class_ids"].ints();
    // For two classes skl2onnx writes one weight per leaf: the second class's probability.
    const bool secondOnly =
        ensemble.classes.size() == 2 && std::adjacent_find(ids.begin(), ids.end(), std::not_equal_to()) == ids.end();
    const auto leaf = [&](Node& leaf, Weights weights, std::size_t trees) {
        std::vector<double> shares(ensemble.classes.size());
        for (const LeafWeight& weight : weights) {
            require(weight.output >= 0 && weight.output < std::ssize(shares), "a leaf names a class that is not there");
            shares[secondOnly ? 1 : weight.output] += weight.weight * static_cast<double>(trees);
        }
        if (secondOnly)
            shares[0] = 1 - shares[1];
        setNoisyShares(leaf, std::move(shares));
    };
    ensemble.trees = readTrees(attributes, "class", {split, leaf});
}

std::optional<Rotation> readRotation(const onnx::GraphProto& graph, const std::vector<InputColumn>& inputs) {
    const auto& columns = initializer(graph, "pca_columns").int64_data();
    if (columns.empty())
        return std::nullopt;
    const auto size = static_cast<std::size_t>(columns.size());
    const std::vector<double> means = realsOf(initializer(graph, "pca_means"));
    const std::vector<double> deviations = realsOf(initializer(graph, "pca_deviations"));
    Rotation rotation{{columns.begin(), columns.end()}, {}, realsOf(initializer(graph, "pca_loadings"))};
    require(means.size() == size && deviations.size() == size && rotation.loadings.size() == size * size,
            "its rotation is not square");
    for (std::size_t term = 0; term < size; ++term) {
        const std::size_t column = rotation.columns[term];
        require(column < inputs.size() && inputs[column].kind == ColumnKind::Numeric &&
                    (term == 0 || column > rotation.columns[term - 1]) &&
                    std::isfinite(means[term] + deviations[term]) && deviations[term] > 0,
                "its rotation is impossible");
        rotation.spreads.push_back({means[term], deviations[term]});
    }
    return rotation;
}

void readOurs(const onnx::GraphProto& graph, const onnx::NodeProto& node, const std::string& inputs,
              ImportedModel& ensemble) {
    for (const QJsonValue input : parsedJson(inputs).array()) {
        const std::vector<std::string> categories = textsOf(input["categories"]);
        ensemble.inputs.push_back(
            {textOf(input["name"]), categories.empty() ? ColumnKind::Numeric : ColumnKind::Categorical, categories});
    }
    require(ensemble.inputCount == ensemble.inputs.size(), "its list of inputs has the wrong length");
    ensemble.rotation = readRotation(graph, ensemble.inputs);
    const auto& classes = initializer(graph, "classes").string_data();
    ensemble.classes.assign(classes.begin(), classes.end());
    ensemble.task = classes.empty() ? Task::Regression : Task::Classification;
    checkClasses(ensemble, Attributes(node));
    const std::vector<double> answers = realsOf(initializer(graph, "leaf_answers"));
    require(std::all_of(answers.begin(), answers.end(), [](double a) { return std::isfinite(a); }),
            "a leaf's answer is not a number");
    const std::size_t width = std::max<std::size_t>(ensemble.classes.size(), 1);
    const auto split = [&](Node& split, bool equality) {
        require(isPosition(split.feature, ensemble.inputs.size()), "a split's column is impossible");
        const std::size_t categories = ensemble.inputs[split.feature].categories.size();
        require(equality ? isPosition(split.value, categories) : categories == 0 || split.value == presenceCut,
                "a split does not suit its column");
    };
    const auto leaf = [&](Node& leaf, Weights weights, std::size_t) {
        require(weights.size() == 1 && isPosition(weights[0].weight, answers.size() / width), "a leaf has no answer");
        const double* answer = &answers[static_cast<std::size_t>(weights[0].weight) * width];
        if (ensemble.task == Task::Regression)
            leaf.value = *answer;
        else
            setShares(leaf, {answer, answer + width});
    };
    ensemble.trees = readTrees(Attributes(node), "target", {split, leaf});
}

} // namespace

ImportedModel readOnnx(std::string_view bytes) {
    onnx::ModelProto model;
    require(model.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) && model.has_graph(),
            "it is cut short, or no ONNX model");
    const auto& notes = model.metadata_props();
    const auto ours =
        std::find_if(notes.begin(), notes.end(), [](const auto& note) { return note.key() == "indt.inputs"; });
    const onnx::NodeProto& node = findEnsemble(model.graph(), ours != notes.end());
    const auto& input = model.graph().input(0).type().tensor_type();
    ImportedModel ensemble;
    if (input.shape().dim_size() == 2 && input.shape().dim(1).has_dim_value())
        ensemble.inputCount = input.shape().dim(1).dim_value();
    if (ours != notes.end())
        readOurs(model.graph(), node, ours->value(), ensemble);
    else
        readForeign(node, input.elem_type() != onnx::TensorProto::DOUBLE, ensemble);
    return ensemble;
}

} // namespace indt
