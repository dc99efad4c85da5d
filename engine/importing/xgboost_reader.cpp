#include "base/text.h"
#include "formats/schema_tensors.h"
#include "importing/model_json.h"
#include "importing/model_readers.h"
#include "tree/float_cuts.h"

#include <QRegularExpression>

#include <map>

namespace indt {
namespace {

const std::map<std::string_view, Link> xgboostRegressions{
    {"reg:squarederror", Link::Identity},     {"reg:linear", Link::Identity},
    {"reg:squaredlogerror", Link::Identity},  {"reg:absoluteerror", Link::Identity},
    {"reg:pseudohubererror", Link::Identity}, {"reg:quantileerror", Link::Identity},
    {"reg:logistic", Link::Logistic},         {"binary:logistic", Link::Logistic},
    {"count:poisson", Link::Exponential},     {"reg:gamma", Link::Exponential},
    {"reg:tweedie", Link::Exponential}};

/// XGBoost writes its parameters as strings.
double parameterOf(const QJsonValue& value) {
    return value.toString().toDouble();
}

/// It writes a float with just enough digits to give that float.
double asFloat(double written) {
    return std::abs(written) <= std::numeric_limits<float>::max() ? static_cast<float>(written) : written * infinity;
}

std::int64_t childAt(double position) {
    return isPosition(position, std::numeric_limits<std::int32_t>::max()) ? static_cast<std::int64_t>(position) : -1;
}

/// One number, or from 3.1 a list in brackets. It is on the scale of the answer, but for several classes.
std::vector<double> startOf(const QJsonValue& parameters, Link link, std::size_t count) {
    std::vector<double> start;
    for (const QString& text : parameters["base_score"].toString().remove('[').remove(']').split(',')) {
        bool isNumber = false;
        const double score = asFloat(text.toDouble(&isNumber));
        start.push_back(link == Link::Logistic      ? std::log(score / (1 - score))
                        : link == Link::Exponential ? std::log(score)
                                                    : score);
        require(isNumber && std::isfinite(start.back()), "its base_score is impossible");
    }
    require(start.size() == 1 || start.size() == count, "its base_score has the wrong length");
    start.resize(count, start.front());
    return start;
}

/// Returns the class that the first of XGBoost's groups of trees adds to.
std::uint32_t readXgboostObjective(const QJsonValue& learner, ImportedModel& model) {
    const std::string name = textOf(learner["objective"]["name"]);
    const QJsonValue parameters = learner["learner_model_param"];
    if (parameterOf(parameters["num_target"]) > 1)
        throw Unsupported("it has several targets, which is not supported");
    const bool regressor =
        learner["attributes"]["scikit_learn"].toString().contains(R"("_estimator_type": "regressor")");
    if (name == "binary:logistic" && !regressor) {
        model.setClassCount(2);
        model.boosting = Boosting{Link::Softmax, {0, startOf(parameters, Link::Logistic, 1).front()}};
        return 1;
    }
    if (name == "multi:softprob" || name == "multi:softmax") {
        model.setClassCount(parameterOf(parameters["num_class"]));
        model.boosting = Boosting{Link::Softmax, startOf(parameters, Link::Softmax, model.classes.size())};
        return 0;
    }
    const auto known = xgboostRegressions.find(name);
    if (known == xgboostRegressions.end())
        throw Unsupported((name.starts_with("rank:") ? "the ranking objective " : "the objective ") + inQuotes(name) +
                          " is not supported");
    model.task = Task::Regression;
    model.boosting = Boosting{known->second, startOf(parameters, known->second, 1)};
    return 0;
}

/// Numbers, or the bytes of all the names with where each begins. Empty if those are not text: the first releases
/// with names cut them by characters.
std::vector<std::string> categoryNamesOf(const QJsonValue& encoding) {
    if (encoding["offsets"].isUndefined())
        return labelsOf(encoding["values"]);
    std::string bytes;
    for (const auto& byte : encoding["values"].toArray())
        bytes += static_cast<char>(byte.toInt());
    const std::vector<double> offsets = numbersIn(encoding, "offsets");
    std::vector<std::string> names;
    for (std::size_t at = 1; at < offsets.size(); ++at) {
        require(isPosition(offsets[at - 1], bytes.size() + 1) && isPosition(offsets[at], bytes.size() + 1) &&
                    offsets[at - 1] <= offsets[at],
                "its names of categories are damaged");
        const auto first = static_cast<std::size_t>(offsets[at - 1]);
        names.push_back(bytes.substr(first, static_cast<std::size_t>(offsets[at]) - first));
        if (!QByteArrayView(names.back()).isValidUtf8())
            return {};
    }
    return names;
}

void readXgboostInputs(const QJsonValue& learner, const QJsonValue& trees, ImportedModel& model) {
    model.setInputCount(parameterOf(learner["learner_model_param"]["num_feature"]));
    const std::vector<std::string> names = textsOf(learner["feature_names"]);
    const std::vector<std::string> types = textsOf(learner["feature_types"]);
    const QJsonArray encodings = trees["cats"]["enc"].toArray();
    require(names.empty() || names.size() == model.inputs.size(), "its list feature_names has the wrong length");
    model.codesCountValues = !names.empty() && std::ranges::count(types, "q") == 0; // as from a data frame
    for (std::size_t at = 0; at < model.inputs.size(); ++at) {
        Feature& feature = model.inputs[at].feature;
        feature.name = names.empty() ? "" : names[at];
        if (at < types.size() && types[at] == "c")
            feature.kind = ColumnKind::Categorical;
        if (static_cast<qsizetype>(at) < encodings.size())
            feature.categories = categoryNamesOf(encodings[static_cast<qsizetype>(at)]);
    }
}

/// By node.
std::map<double, CategorySet> xgboostSetsOf(const QJsonValue& tree) {
    const std::vector<double> codes = numbersIn(tree, "categories");
    const std::vector<double> nodes = numbersIn(tree, "categories_nodes");
    const std::vector<double> starts = numbersIn(tree, "categories_segments", nodes.size());
    const std::vector<double> sizes = numbersIn(tree, "categories_sizes", nodes.size());
    const char* damaged = "a tree's categories are damaged";
    std::map<double, CategorySet> sets;
    std::size_t next = 0;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        require(childAt(nodes[at]) >= 0 && starts[at] == static_cast<double>(next) &&
                    isPosition(sizes[at], codes.size() - next + 1),
                damaged);
        CategorySet& set = sets[nodes[at]];
        for (const double code : std::span(codes).subspan(next, static_cast<std::size_t>(sizes[at]))) {
            require(childAt(code) >= 0, damaged);
            set.push_back(static_cast<std::uint32_t>(code));
        }
        next += static_cast<std::size_t>(sizes[at]);
    }
    return sets;
}

Tree readXgboostTree(const QJsonValue& tree, double weight, ImportedModel& model) {
    if (parameterOf(tree["tree_param"]["size_leaf_vector"]) > 1)
        throw Unsupported(
            "it has vector leaves, which are not supported. Train with multi_strategy one_output_per_tree");
    const std::vector<double> lefts = numbersIn(tree, "left_children");
    const std::vector<double> rights = numbersIn(tree, "right_children", lefts.size());
    const std::vector<double> inputs = numbersIn(tree, "split_indices", lefts.size());
    const std::vector<double> values = numbersIn(tree, "split_conditions", lefts.size());
    const std::vector<double> defaults = numbersIn(tree, "default_left", lefts.size());
    const std::vector<double> types = numbersIn(tree, "split_type");
    std::vector<double> covers = numbersIn(tree, "sum_hessian");
    covers.resize(lefts.size());
    std::map<double, CategorySet> sets = xgboostSetsOf(tree);
    return linkTree(lefts.size(), 0, [&](std::size_t at) -> ListedNode {
        const double cover = asFloat(covers[at]);
        if (lefts[at] == -1)
            return {{.value = weight * asFloat(values[at]), .cover = cover}};
        const int position = model.inputAt(inputs[at]);
        ModelInput& input = model.inputs[position];
        const bool missingLeft = defaults[at] != 0;
        const bool testsSet = at < types.size() && types[at] == 1;
        require(testsSet == (input.feature.kind == ColumnKind::Categorical), "a split does not suit its column's type");
        if (!testsSet) {
            const Test test = Test::atMost(position, cutBelowFloat(asFloat(values[at])), missingLeft);
            return {{.test = test, .cover = cover}, childAt(lefts[at]), childAt(rights[at])};
        }
        // XGBoost sends a set's members right.
        const Test test = Test::inSet(position, input.addSet(std::move(sets[static_cast<double>(at)])), !missingLeft);
        return {{.test = test, .cover = cover}, childAt(rights[at]), childAt(lefts[at])};
    });
}

/// After early stopping the file has more trees than its estimator predicts with. A bare booster uses them all.
std::size_t treesInUse(const QJsonValue& attributes, double perRound, std::size_t all, ImportedModel& model) {
    const double best = (parameterOf(attributes["best_iteration"]) + 1) * perRound;
    if (attributes["best_iteration"].isUndefined() || !isPosition(best, all))
        return all;
    const auto count = static_cast<std::size_t>(best);
    const bool estimator = attributes["scikit_learn"].isString();
    model.remarks.notes.push_back(
        "Early stopping chose the first " + countText(count) + " of the model's " + counted(all, "tree") +
        (estimator ? ". Only those are used, as by its own predict." : ". All are used, as by Booster.predict."));
    return estimator ? count : all;
}

/// Only releases before 2.0 save it, in JSON that has NaN in it.
void noteMissingMarker(const QJsonValue& attributes, ImportedModel& model) {
    const QRegularExpression marker(R"("missing": (-?\d[^,}]{0,30}))");
    if (const auto found = marker.match(attributes["scikit_learn"].toString()); found.hasMatch())
        model.remarks.notes.push_back(
            "The model takes " + found.captured(1).toStdString() +
            " for a missing value, so the data must be read with that among its missing marks.");
}

} // namespace

ImportedModel readXgboost(const QJsonObject& file) {
    const QJsonValue learner = file["learner"];
    const QJsonValue booster = learner["gradient_booster"];
    const std::string kind = textOf(booster["name"]);
    if (kind != "gbtree" && kind != "dart")
        throw Unsupported("the booster " + inQuotes(kind) + " is not supported: only trees are");
    const QJsonValue forest = kind == "dart" ? booster["gbtree"]["model"] : booster["model"];
    const QJsonArray trees = forest["trees"].toArray();
    const auto all = static_cast<std::size_t>(trees.size());

    ImportedModel model;
    const std::uint32_t firstClass = readXgboostObjective(learner, model);
    readXgboostInputs(learner, forest, model);
    noteMissingMarker(learner["attributes"], model);
    const std::size_t groups = model.boosting->start.size() - firstClass;
    const std::vector<double> treeGroups = numbersIn(forest, "tree_info", all);
    std::vector<double> weights = numbersIn(kind == "dart" ? booster : forest, "weight_drop");
    require(weights.empty() || weights.size() == all, "its list weight_drop has the wrong length");
    weights.resize(all, 1);
    const double parallel = std::max(1.0, parameterOf(forest["gbtree_model_param"]["num_parallel_tree"]));
    const std::size_t used = treesInUse(learner["attributes"], parallel * static_cast<double>(groups), all, model);
    for (std::size_t at = 0; at < used; ++at) {
        model.addTree(readXgboostTree(trees[static_cast<qsizetype>(at)], asFloat(weights[at]), model));
        require(isPosition(treeGroups[at], groups), "a tree's class is impossible");
        model.boosting->treeClasses.push_back(firstClass + static_cast<std::uint32_t>(treeGroups[at]));
    }
    return model;
}

} // namespace indt
