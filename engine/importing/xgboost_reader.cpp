#include "base/text.h"
#include "base/unicode.h"
#include "formats/schema_tensors.h"
#include "importing/model_json.h"
#include "importing/model_readers.h"
#include "reading/cells/cells.h"
#include "tree/float_cuts.h"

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

/// The major and the minor number.
using Release = std::pair<int, int>;

/// XGBoost writes its parameters as strings.
double parameterOf(const JsonView& value) {
    return parseNumber(value.text(), {}).value_or(0);
}

/// It writes a float with just enough digits to give that float.
double asFloat(double written) {
    return std::abs(written) <= std::numeric_limits<float>::max() ? static_cast<float>(written) : written * infinity;
}

std::int64_t childAt(double position) {
    return isPosition(position, std::numeric_limits<std::int32_t>::max()) ? static_cast<std::int64_t>(position) : -1;
}

/// One number, or from 3.1 a list in brackets. It is on the scale of the answer, but for several classes.
std::vector<double> startOf(const JsonView& parameters, Link link, std::size_t count) {
    std::vector<double> start;
    for (const std::string& text : Pattern(R"([^\[\],\s]+)").matchesIn(parameters["base_score"].text())) {
        const double score = asFloat(parseNumber(text, {}).value_or(missingValue));
        start.push_back(link == Link::Logistic      ? std::log(score / (1 - score))
                        : link == Link::Exponential ? std::log(score)
                                                    : score);
        require(std::isfinite(start.back()), "its base_score is impossible");
    }
    require(start.size() == 1 || start.size() == count, "its base_score has the wrong length");
    start.resize(count, start.front());
    return start;
}

/// Returns the class that the first of XGBoost's groups of trees adds to.
std::uint32_t readXgboostObjective(const JsonView& learner, ImportedModel& model) {
    const std::string name = learner["objective"]["name"].text();
    const JsonView parameters = learner["learner_model_param"];
    if (parameterOf(parameters["num_target"]) > 1)
        throw Unsupported("it has several targets, which is not supported");
    const bool regressor =
        learner["attributes"]["scikit_learn"].text().find(R"("_estimator_type": "regressor")") != std::string::npos;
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

/// Numbers, or the bytes of all the names with where each begins. `countsBytes` is false for releases that count
/// characters there.
void readCategoryNames(const JsonView& encoding, bool countsBytes, ModelInput& input) {
    std::vector<std::string>& names = input.feature.categories;
    if (!encoding["offsets"].exists()) {
        names = labelsOf(encoding["values"]);
        return;
    }
    std::string bytes;
    for (const JsonView& byte : encoding["values"].items())
        bytes += static_cast<char>(byte.smallInteger());
    const std::vector<double> offsets = numbersIn(encoding, "offsets");
    bool spoiled = !countsBytes && std::ranges::any_of(bytes, [](char byte) { return (byte & 0x80) != 0; });
    for (std::size_t at = 1; at < offsets.size(); ++at) {
        require(isPosition(offsets[at - 1], bytes.size() + 1) && isPosition(offsets[at], bytes.size() + 1) &&
                    offsets[at - 1] <= offsets[at],
                "its names of categories are damaged");
        const auto first = static_cast<std::size_t>(offsets[at - 1]);
        names.push_back(bytes.substr(first, static_cast<std::size_t>(offsets[at]) - first));
        spoiled |= !isUtf8(names.back());
    }
    if (spoiled) {
        input.spoiledCategories = std::exchange(names, {}).size();
        input.spoiledNames = bytes;
    }
}

void readXgboostInputs(const JsonView& learner, const JsonView& trees, Release release, ImportedModel& model) {
    model.setInputCount(parameterOf(learner["learner_model_param"]["num_feature"]));
    const std::vector<std::string> names = learner["feature_names"].texts();
    const std::vector<std::string> types = learner["feature_types"].texts();
    const JsonView encodings = trees["cats"]["enc"];
    require(names.empty() || names.size() == model.inputs.size(), "its list feature_names has the wrong length");
    model.codesCountValues = !names.empty() && std::ranges::count(types, "q") == 0; // as from a data frame
    for (std::size_t at = 0; at < model.inputs.size(); ++at) {
        Feature& feature = model.inputs[at].feature;
        feature.name = names.empty() ? "" : names[at];
        if (at < types.size() && types[at] == "c")
            feature.kind = ColumnKind::Categorical;
        if (at < encodings.size())
            readCategoryNames(encodings.at(at), release >= Release{3, 4}, model.inputs[at]);
    }
}

/// By node.
std::map<double, CategorySet> xgboostSetsOf(const JsonView& tree) {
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

Tree readXgboostTree(const JsonView& tree, double weight, ImportedModel& model) {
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

/// Python's estimators and R predict up to the best round, and Python's bare booster with all the trees. From 2.0 on,
/// nothing in the file tells R from a bare booster.
std::optional<EarlyStop> earlyStopOf(const JsonView& attributes, Release release, double perRound, std::size_t all) {
    const double best = (parameterOf(attributes["best_iteration"]) + 1) * perRound;
    if (!attributes["best_iteration"].exists() || !isPosition(best - 1, all - 1))
        return std::nullopt;
    EarlyStop stop{static_cast<std::size_t>(best)};
    if (attributes["scikit_learn"].isText() || attributes["niter"].isText())
        stop.ownChoice = Rounds::Best;
    else if (release.first < 2)
        stop.ownChoice = Rounds::All;
    return stop;
}

/// Only releases before 2.0 save it, in JSON that has NaN in it.
void readMissingMarker(const JsonView& attributes, ImportedModel& model) {
    const Pattern marker(R"("missing": (-?\d[^,}]{0,30}))");
    if (const auto found = marker.matchesIn(attributes["scikit_learn"].text(), 1); !found.empty())
        for (ModelInput& input : model.inputs)
            input.missingMarker = parseNumber(found.front(), {});
}

Covers coversOf(const std::string& objective, const ImportedModel& model, bool dropsTrees) {
    if (objective == "reg:squarederror" || objective == "reg:linear" || objective == "reg:absoluteerror" ||
        objective == "reg:quantileerror")
        return Covers::Weights;
    return model.boosting->link == Link::Softmax && !dropsTrees ? Covers::Hessians : Covers::FirstRoundWeights;
}

} // namespace

ImportedModel readXgboost(const JsonView& file) {
    const JsonView learner = file["learner"];
    const JsonView booster = learner["gradient_booster"];
    const std::string kind = booster["name"].text();
    if (kind != "gbtree" && kind != "dart")
        throw Unsupported("the booster " + inQuotes(kind) + " is not supported: only trees are");
    const JsonView forest = kind == "dart" ? booster["gbtree"]["model"] : booster["model"];
    const JsonView trees = forest["trees"];
    const std::size_t all = trees.size();

    ImportedModel model;
    const std::uint32_t firstClass = readXgboostObjective(learner, model);
    const Release release{file["version"].at(0).smallInteger(), file["version"].at(1).smallInteger()};
    readXgboostInputs(learner, forest, release, model);
    readMissingMarker(learner["attributes"], model);
    const std::size_t groups = model.boosting->start.size() - firstClass;
    const std::vector<double> treeGroups = numbersIn(forest, "tree_info", all);
    std::vector<double> weights = numbersIn(kind == "dart" ? booster : forest, "weight_drop");
    require(weights.empty() || weights.size() == all, "its list weight_drop has the wrong length");
    weights.resize(all, 1);
    const double parallel = std::max(1.0, parameterOf(forest["gbtree_model_param"]["num_parallel_tree"]));
    model.earlyStop = earlyStopOf(learner["attributes"], release, parallel * static_cast<double>(groups), all);
    const std::string objective = learner["objective"]["name"].text();
    model.covers = coversOf(objective, model, std::ranges::count(weights, 1.0) < std::ssize(weights));
    model.answersAreQuantiles = objective == "reg:quantileerror" || objective == "reg:squaredlogerror";
    for (std::size_t at = 0; at < all; ++at) {
        model.addTree(readXgboostTree(trees.at(at), asFloat(weights[at]), model));
        require(isPosition(treeGroups[at], groups), "a tree's class is impossible");
        model.boosting->treeClasses.push_back(firstClass + static_cast<std::uint32_t>(treeGroups[at]));
    }
    return model;
}

} // namespace indt
