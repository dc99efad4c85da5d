#include "formats/export.h"

#include "formats/json.h"
#include "formats/schema_tensors.h"
#include "tree/ensemble.h"

#include <onnx/onnx_pb.h>

#include <numeric>

namespace indt {
namespace {

using onnx::AttributeProto;
using onnx::TensorProto;
using Ints = std::vector<std::int64_t>;

AttributeProto& addAttribute(onnx::NodeProto& node, const char* name, AttributeProto::AttributeType type) {
    AttributeProto& attribute = *node.add_attribute();
    attribute.set_name(name);
    attribute.set_type(type);
    return attribute;
}

void setInt(onnx::NodeProto& node, const char* name, std::int64_t value) {
    addAttribute(node, name, AttributeProto::INT).set_i(value);
}

void fill(TensorProto& tensor, const std::vector<double>& values) {
    tensor.set_data_type(TensorProto::DOUBLE);
    tensor.mutable_double_data()->Add(values.begin(), values.end());
}

void fill(TensorProto& tensor, const Ints& values) {
    tensor.set_data_type(TensorProto::INT64);
    tensor.mutable_int64_data()->Add(values.begin(), values.end());
}

void fill(TensorProto& tensor, const std::vector<std::string>& values) {
    tensor.set_data_type(TensorProto::STRING);
    for (const std::string& value : values)
        tensor.add_string_data(value);
}

class GraphWriter {
public:
    explicit GraphWriter(onnx::GraphProto& graph) : graph_(graph) {}

    /// Returns the name. Without `shape` the constant is a vector.
    template <class T>
    std::string constant(const std::string& name, const std::vector<T>& values, const std::optional<Ints>& shape = {}) {
        TensorProto& tensor = *graph_.add_initializer();
        tensor.set_name(name);
        for (const std::int64_t length : shape.value_or(Ints{std::ssize(values)}))
            tensor.add_dims(length);
        fill(tensor, values);
        return name;
    }

    onnx::NodeProto& node(const char* type, const std::vector<std::string>& inputs, const std::string& output) {
        onnx::NodeProto& node = *graph_.add_node();
        node.set_op_type(type);
        node.set_name(output);
        for (const std::string& input : inputs)
            node.add_input(input);
        node.add_output(output);
        return node;
    }

private:
    onnx::GraphProto& graph_;
};

void declare(onnx::ValueInfoProto& value, const char* name, int type, std::optional<std::size_t> columns = {}) {
    value.set_name(name);
    auto& tensor = *value.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(type);
    tensor.mutable_shape()->add_dim()->set_dim_param("rows");
    if (columns)
        tensor.mutable_shape()->add_dim()->set_dim_value(static_cast<std::int64_t>(*columns));
}

/// Returns the name of the matrix that the trees read.
std::string addRotation(GraphWriter& graph, const Schema& schema) {
    if (!schema.rotation)
        return "input";
    const Rotation& rotation = *schema.rotation;
    const auto size = std::ssize(rotation.columns);
    std::vector<double> means;
    std::vector<double> deviations;
    for (const Spread& spread : rotation.spreads) {
        means.push_back(spread.mean);
        deviations.push_back(spread.deviation);
    }
    Ints order(schema.inputs());
    std::iota(order.begin(), order.end(), 0);
    for (std::int64_t component = 0; component < size; ++component)
        order[rotation.columns[component]] = std::ssize(order) + component;
    const Ints columns(rotation.columns.begin(), rotation.columns.end());
    setInt(graph.node("Gather", {"input", graph.constant("pca_columns", columns)}, "numbers"), "axis", 1);
    graph.node("IsNaN", {"numbers"}, "missing");
    graph.node("Where", {"missing", graph.constant("pca_means", means), "numbers"}, "filled");
    graph.node("Sub", {"filled", "pca_means"}, "centred");
    graph.node("Div", {"centred", graph.constant("pca_deviations", deviations)}, "standardised");
    setInt(graph.node("Gemm", {"standardised", graph.constant("pca_loadings", rotation.loadings, Ints{size, size})},
                      "components"),
           "transB", 1);
    setInt(graph.node("Concat", {"input", "components"}, "all_columns"), "axis", 1);
    setInt(graph.node("Gather", {"all_columns", graph.constant("pca_order", order)}, "features"), "axis", 1);
    return "features";
}

std::string addZeroAsMissing(GraphWriter& graph, const std::string& features, const Schema& schema) {
    if (schema.missingMarkers.empty())
        return features;
    std::vector<double> markers(schema.inputs(), missingValue); // which equals nothing
    for (const auto& [column, marker] : schema.missingMarkers)
        markers[column] = marker;
    graph.node("Equal", {features, graph.constant("missing_markers", markers)}, "marked");
    graph.node("Where", {"marked", graph.constant("no_value", std::vector{missingValue}), features}, "unmarked");
    return "unmarked";
}

std::string addPairColumns(GraphWriter& graph, const std::string& features, const Schema& schema) {
    if (schema.pairs.empty())
        return features;
    Ints firsts;
    Ints seconds;
    std::vector<double> factors;
    for (const auto& [first, second, factor] : schema.pairs) {
        firsts.push_back(static_cast<std::int64_t>(first));
        seconds.push_back(static_cast<std::int64_t>(second));
        factors.push_back(factor);
    }
    setInt(graph.node("Gather", {features, graph.constant("pair_firsts", firsts)}, "firsts"), "axis", 1);
    setInt(graph.node("Gather", {features, graph.constant("pair_seconds", seconds)}, "seconds"), "axis", 1);
    graph.node("Mul", {"seconds", graph.constant("pair_factors", factors)}, "scaled_seconds");
    graph.node("Add", {"firsts", "scaled_seconds"}, "pairs");
    setInt(graph.node("Concat", {features, "pairs"}, "with_pairs"), "axis", 1);
    return "with_pairs";
}

/// The operator has no sets, so a set is a chain of tests for one category each. Returns where each node begins.
Ints firstIdsOf(const Tree& tree, const Schema& schema) {
    Ints ids{0};
    for (const Node& node : tree.nodes()) {
        const Test& test = node.test;
        const bool chain = test.kind() == Test::Kind::InSet;
        ids.push_back(ids.back() + (chain ? std::ssize(schema.features[test.feature()].sets[test.set()]) : 1));
    }
    return ids;
}

/// A value, or what the leaf adds to each class.
void appendAnswer(const Ensemble& ensemble, const Node& leaf, std::vector<double>& answers) {
    if (ensemble.schema().hasValueLeaves()) {
        answers.push_back(leaf.value);
        return;
    }
    answers.resize(answers.size() + ensemble.width());
    ensemble.add(0, leaf, std::span(answers).last(ensemble.width()));
}

/// The ensemble only finds each tree's leaf. Its own sums are floats, so the answers are looked up in a table of
/// doubles and added up by ordinary operators.
std::vector<double> addEnsemble(GraphWriter& graph, const std::string& features, const Ensemble& combined) {
    const Schema& schema = combined.schema();
    onnx::NodeProto& ensemble = graph.node("TreeEnsembleRegressor", {features}, "leaf_numbers");
    ensemble.set_domain("ai.onnx.ml");
    setInt(ensemble, "n_targets", std::ssize(combined.trees()));
    const auto append = [&](std::initializer_list<const char*> names) {
        std::vector<AttributeProto*> lists;
        for (const char* name : names)
            lists.push_back(&addAttribute(ensemble, name, AttributeProto::INTS));
        return [lists](std::initializer_list<std::int64_t> values) {
            for (std::size_t list = 0; list < lists.size(); ++list)
                lists[list]->add_ints(std::data(values)[list]);
        };
    };
    const auto addLinks = append({"nodes_treeids", "nodes_nodeids", "nodes_featureids", "nodes_truenodeids",
                                  "nodes_falsenodeids", "nodes_missing_value_tracks_true"});
    const auto addLeaf = append({"target_treeids", "target_nodeids", "target_ids"});
    AttributeProto& modes = addAttribute(ensemble, "nodes_modes", AttributeProto::STRINGS);
    std::vector<double> cuts;
    const auto addNode = [&](const char* mode, double cut, std::initializer_list<std::int64_t> links) {
        modes.add_strings(mode);
        cuts.push_back(cut);
        addLinks(links);
    };
    std::vector<double> leafNumbers;
    std::vector<double> answers;
    for (std::int64_t number = 0; number < std::ssize(combined.trees()); ++number) {
        const Tree& tree = combined.trees()[number];
        const Ints ids = firstIdsOf(tree, schema);
        for (const Node& node : tree.nodes()) {
            std::int64_t id = ids[tree.positionOf(node)];
            if (node.isLeaf()) {
                addNode("LEAF", 0, {number, id, 0, 0, 0, 0});
                addLeaf({number, id, number});
                leafNumbers.push_back(static_cast<double>(leafNumbers.size()));
                appendAnswer(combined, node, answers);
                continue;
            }
            const Test& test = node.test;
            const std::int64_t missingLeft = test.missingLeft() ? 1 : 0;
            if (test.kind() == Test::Kind::AtMost || test.kind() == Test::Kind::IsPresent) {
                addNode("BRANCH_LEQ", test.cut(),
                        {number, id, test.feature(), ids[node.left], ids[node.left + 1], missingLeft});
                continue;
            }
            for (const std::uint32_t category : test.categories(schema.features[test.feature()])) {
                const std::int64_t otherwise = id + 1 < ids[tree.positionOf(node) + 1] ? id + 1 : ids[node.left + 1];
                addNode("BRANCH_EQ", category, {number, id++, test.feature(), ids[node.left], otherwise, missingLeft});
            }
        }
    }
    if (leafNumbers.size() > 1U << 24U || answers.size() > 1U << 27U)
        throw Error(
            "The forest has too many leaves for one ONNX file. Export one {tree} at a time, or use {format python}."_message);
    for (const auto& [name, values] :
         {std::pair{"nodes_values_as_tensor", &cuts}, {"target_weights_as_tensor", &leafNumbers}}) {
        TensorProto& tensor = *addAttribute(ensemble, name, AttributeProto::TENSOR).mutable_t();
        tensor.add_dims(std::ssize(*values));
        fill(tensor, *values);
    }
    return answers;
}

/// From "answers" to "totals", which has no second dimension for a value.
void addTotals(GraphWriter& graph, const Ensemble& ensemble) {
    const auto trees = std::ssize(ensemble.trees());
    const auto width = static_cast<std::int64_t>(ensemble.width());
    if (ensemble.link() == Link::Softmax) { // a product needs no matrix of rows × trees × classes
        std::vector<double> places(trees * width);
        for (std::int64_t tree = 0; tree < trees; ++tree)
            places[tree * width + ensemble.totalOf(tree)] = 1;
        graph.node("MatMul", {"answers", graph.constant("tree_classes", places, Ints{trees, width})}, "sums");
    } else { // in the order that `predict` adds them
        graph.node("CumSum", {"answers", graph.constant("tree_axis", Ints{1}, Ints{})}, "running_sums");
        setInt(graph.node("Gather", {"running_sums", graph.constant("last_tree", Ints{trees - 1}, Ints{})}, "sums"),
               "axis", 1);
    }
    graph.node("Add", {"sums", graph.constant("start", ensemble.start())}, "whole_sums");
    graph.node("Div", {"whole_sums", graph.constant("divisor", std::vector{ensemble.divisor()})}, "totals");
}

void addLikeliestWinner(GraphWriter& graph, const Ensemble& ensemble) {
    // A slight lead for earlier classes settles ties as `predict` does, whatever the rounding.
    std::vector<double> handicaps;
    for (std::size_t label = 0; label < ensemble.width(); ++label)
        handicaps.push_back(static_cast<double>(label) * ensemble.tieMargin());
    graph.node("Sub", {"totals", graph.constant("tie_handicaps", handicaps)}, "standings");
    onnx::NodeProto& winner = graph.node("ArgMax", {"standings"}, "winner");
    setInt(winner, "axis", 1);
    setInt(winner, "keepdims", 0);
}

void addStatedWinner(GraphWriter& graph, const Tree& tree) {
    Ints labels;
    for (const Node& node : tree.nodes())
        if (node.isLeaf())
            labels.push_back(node.label());
    setInt(graph.node("Gather", {"leaves", "last_tree"}, "leaf"), "axis", 1);
    graph.node("Gather", {graph.constant("leaf_classes", labels), "leaf"}, "winner");
}

void addVote(GraphWriter& graph, const std::vector<double>& answers, const Ensemble& ensemble) {
    const Schema& schema = ensemble.schema();
    const auto classes = std::ssize(schema.classes);
    const bool regression = schema.task == Task::Regression;
    const Ints shape =
        schema.hasValueLeaves() ? Ints{std::ssize(answers)} : Ints{std::ssize(answers) / classes, classes};
    setInt(graph.node("Cast", {"leaf_numbers"}, "leaves"), "to", TensorProto::INT64);
    graph.node("Gather", {graph.constant("leaf_answers", answers, shape), "leaves"}, "answers");
    addTotals(graph, ensemble);
    constexpr std::array linkOperators{"Identity", "Exp", "Sigmoid", "Softmax"};
    graph.node(linkOperators[static_cast<std::size_t>(ensemble.link())], {"totals"},
               regression ? "prediction" : "probabilities");
    if (regression)
        return;
    if (schema.leafKind() == LeafKind::ClassAndProbabilities)
        addStatedWinner(graph, ensemble.trees().front());
    else
        addLikeliestWinner(graph, ensemble);
    graph.node("Gather", {graph.constant("classes", schema.classes), "winner"}, "prediction");
}

} // namespace

std::string exportOnnx(const ExportSelection& selection) {
    const Schema& schema = selection.schema;
    onnx::ModelProto model;
    model.set_ir_version(8);
    model.set_producer_name("indt");
    if (const auto warning = selection.warning())
        model.set_doc_string(*warning);
    for (const auto& [domain, version] : {std::pair{"", 17}, {"ai.onnx.ml", 3}}) {
        onnx::OperatorSetIdProto& operators = *model.add_opset_import();
        operators.set_domain(domain);
        operators.set_version(version);
    }
    onnx::GraphProto& proto = *model.mutable_graph();
    proto.set_name("forest");
    declare(*proto.add_input(), "input", TensorProto::DOUBLE, schema.inputs());
    declare(*proto.add_output(), "prediction",
            schema.task == Task::Regression ? TensorProto::DOUBLE : TensorProto::STRING);
    if (schema.task == Task::Classification)
        declare(*proto.add_output(), "probabilities", TensorProto::DOUBLE, schema.classes.size());
    // What the numbers in the input mean: for users, and for importing this file beside other data.
    onnx::StringStringEntryProto& inputs = *model.add_metadata_props();
    inputs.set_key("indt.inputs");
    Json columns = Json::array();
    for (const InputColumn& input : selection.run.forest->data->inputs)
        columns.push_back(withStyle(input.style, {{"name", input.name}, {"categories", input.categories}}));
    inputs.set_value(jsonText(columns, JsonLayout::Compact));
    if (schema.boosting) {
        onnx::StringStringEntryProto& boosting = *model.add_metadata_props();
        boosting.set_key("indt.boosting");
        boosting.set_value(jsonText(boostingJson(*schema.boosting), JsonLayout::Compact));
    }

    GraphWriter graph(proto);
    const std::string features =
        addPairColumns(graph, addZeroAsMissing(graph, addRotation(graph, schema), schema), schema);
    const Ensemble ensemble = selection.ensemble();
    addVote(graph, addEnsemble(graph, features, ensemble), ensemble);
    return model.SerializeAsString();
}

} // namespace indt
