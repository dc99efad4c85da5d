#include "base/text.h"
#include "data/limits.h"
#include "formats/schema_tensors.h"
#include "importing/model_json.h"
#include "importing/model_readers.h"
#include "tree/shares.h"

#include <map>

namespace indt {
namespace {

/// Positions by name.
class NameList {
public:
    explicit NameList(const std::vector<std::string>& names) {
        for (std::uint32_t at = 0; at < names.size(); ++at)
            positions_.emplace(names[at], at);
    }

    std::uint32_t operator[](const std::string& name) const {
        const auto found = positions_.find(name);
        require(found != positions_.end(), inQuotes(name) + " is not among the classes or categories that it lists");
        return found->second;
    }

private:
    std::map<std::string, std::uint32_t> positions_;
};

class OwnJsonReader {
public:
    explicit OwnJsonReader(const JsonView& file) : file_(file), classes_(file["classes"].texts()) {}

    ImportedModel read() {
        if (file_["pairs"].exists())
            throw pairsAreUnsupported();
        readTarget();
        readInputs();
        for (const JsonView& tree : file_["trees"].items()) {
            model_.addTree(readTree(tree["nodes"]));
            if (model_.boosting)
                model_.boosting->treeClasses.push_back(model_.classes.empty() ? 0 : classes_[tree["class"].text()]);
        }
        return std::move(model_);
    }

private:
    void readTarget() {
        model_.covers = file_["covers"].text() == "rows" ? Covers::Rows : Covers::Weights;
        model_.answersAreQuantiles = file_["quantile"].flag();
        model_.task = file_["task"].text() == "regression" ? Task::Regression : Task::Classification;
        model_.classes = file_["classes"].texts();
        require(model_.classes.empty() == (model_.task == Task::Regression) && model_.classes.size() <= limits::classes,
                "a classifier must have from 1 to 1,000 classes, and a regressor none");
        const JsonView trees = file_["trees"];
        const auto hasProbabilities = [](const JsonView& node) { return node["probabilities"].isList(); };
        model_.leavesStateClass = file_["vote"].text() == "majority" && trees.size() == 1 &&
                                  std::ranges::any_of(trees.at(0)["nodes"].items(), hasProbabilities);
        if (file_["boosting"].exists())
            model_.boosting = boostingIn(file_["boosting"], model_.classes.size());
    }

    void readInputs() {
        const JsonView columns = file_["columns"];
        model_.setInputCount(static_cast<double>(columns.size()));
        std::vector<std::string> names = file_["inputs"].texts();
        require(names.empty() || names.size() == model_.inputs.size(), "its list inputs has the wrong length");
        names.resize(model_.inputs.size());
        std::vector<Feature> features;
        for (const JsonView& column : columns.items()) {
            const ColumnKind kind =
                column["type"].text() == "categorical" ? ColumnKind::Categorical : ColumnKind::Numeric;
            const std::size_t at = features.size();
            model_.inputs[at].feature = features.emplace_back(Feature{names[at], kind, column["categories"].texts()});
            model_.inputs[at].feature.style.wholeCodes = styleIn(column).wholeCodes;
            categories_.emplace_back(features.back().categories);
        }
        for (const auto& [column, marker] : missingMarkersIn(file_, model_.inputs.size()))
            model_.inputs[column].missingMarker = marker;
        if (file_["pca"].exists())
            model_.rotation = rotationIn(file_["pca"], features);
    }

    Tree readTree(const JsonView& nodes) {
        std::map<std::uint64_t, std::int64_t> positions;
        for (const JsonView& node : nodes.items())
            require(positions.emplace(node["index"].integer(), std::ssize(positions)).second,
                    "two nodes have the same index");
        const auto positionOf = [&](NodeIndex index) { return positions.contains(index) ? positions[index] : -1; };
        Tree tree = linkTree(positions.size(), positionOf(1), [&](std::size_t at) -> ListedNode {
            const JsonView node = nodes.at(at);
            Node content = !node["column"].exists() ? leafOf(node) : Node{.test = testOf(node)};
            content.cover = node["cover"].number();
            const auto index = static_cast<NodeIndex>(node["index"].integer());
            return {content, positionOf(2 * index), positionOf(2 * index + 1)};
        });
        require(tree.size() == positions.size(), "a node cannot be reached from its tree's root");
        return tree;
    }

    Node leafOf(const JsonView& node) const {
        if (model_.task == Task::Regression || model_.boosting)
            return {.value = node["value"].number(missingValue)};
        if (!node["probabilities"].exists()) {
            const std::uint32_t label = classes_[node["class"].text()];
            return {.value = static_cast<double>(label), .shares = {{label, 1}}};
        }
        const std::vector<double> probabilities = numbersIn(node, "probabilities", model_.classes.size());
        require(std::ranges::all_of(probabilities, [](double share) { return share >= 0 && share <= 1; }),
                "a probability is impossible");
        Node leaf;
        setShares(leaf, probabilities);
        require(!leaf.shares.empty(), "a leaf's probabilities are all 0");
        if (model_.leavesStateClass && node["class"].isText())
            leaf.value = classes_[node["class"].text()];
        return leaf;
    }

    Test testOf(const JsonView& node) {
        const int position = model_.inputAt(node["column"].number(-1));
        const bool missingLeft = node["missing"].text() == "left";
        ModelInput& input = model_.inputs[position];
        if (node["present"].flag())
            return Test::isPresent(position, missingLeft);
        if (input.feature.kind == ColumnKind::Numeric)
            return Test::atMost(position, node["threshold"].number(missingValue), missingLeft);
        CategorySet set;
        for (const std::string& name :
             node["categories"].isList() ? node["categories"].texts() : std::vector{node["category"].text()})
            set.push_back(categories_[position][name]);
        return Test::inSet(position, input.addSet(std::move(set)), missingLeft);
    }

    const JsonView& file_;
    NameList classes_;
    std::vector<NameList> categories_;
    ImportedModel model_;
};

} // namespace

ImportedModel readOwnJson(const JsonView& file) {
    return OwnJsonReader(file).read();
}

} // namespace indt
