#include "formats/search_json.h"

#include "formats/malformed.h"
#include "tree/shares.h"

namespace indt {
namespace {

constexpr const char* damagedSearch = "its record of the search is damaged";

std::size_t countIn(const QJsonValue& value, std::size_t least, std::size_t most) {
    const qint64 count = value.toInteger(-1);
    require(std::cmp_greater_equal(count, least) && std::cmp_less_equal(count, most), damagedSearch);
    return static_cast<std::size_t>(count);
}

NodeIndex nodeIndexIn(const QJsonValue& value) {
    return countIn(value, 1, std::numeric_limits<qint64>::max());
}

QJsonObject withStanding(const Standing& standing, QJsonObject object) {
    object["rank"] = toJson(standing.rank);
    object["edited"] = standing.edited;
    object["pinned"] = toJson(std::vector<std::size_t>(standing.pinned.begin(), standing.pinned.end()));
    return object;
}

Standing standingIn(const QJsonObject& object, const Splits& splits) {
    Standing standing{.rank = countIn(object["rank"].toInteger(), 0, limits::trees),
                      .edited = object["edited"].toBool()};
    for (const auto& value : object["pinned"].toArray()) {
        const NodeIndex node = nodeIndexIn(value);
        require(node == 1 || splits.contains(node / 2), damagedSearch);
        standing.pinned.insert(node);
    }
    return standing;
}

QJsonArray splitsJson(const Splits& splits) {
    QJsonArray array;
    for (const auto& [node, condition] : splits) {
        QJsonObject object{{"index", toJson(std::size_t{node})},
                           {"feature", condition.feature},
                           {"missing_left", condition.missingLeft}};
        if (condition.kind == Condition::Kind::AtMost)
            object["threshold"] = condition.threshold;
        if (condition.kind == Condition::Kind::InSet)
            object["categories"] =
                toJson(std::vector<std::size_t>(condition.categories.begin(), condition.categories.end()));
        array.append(object);
    }
    return array;
}

Condition conditionIn(const QJsonObject& object, const Schema& schema) {
    Condition condition{.feature = static_cast<int>(countIn(object["feature"], 0, schema.features.size() - 1)),
                        .kind = Condition::Kind::IsPresent,
                        .missingLeft = object["missing_left"].toBool()};
    const Feature& feature = schema.features[condition.feature];
    if (object["threshold"].isDouble()) {
        require(feature.kind == ColumnKind::Numeric, damagedSearch);
        condition.kind = Condition::Kind::AtMost;
        condition.threshold = object["threshold"].toDouble();
    }
    for (const auto& category : object["categories"].toArray()) {
        require(feature.kind == ColumnKind::Categorical && !feature.categories.empty(), damagedSearch);
        const std::size_t least = condition.categories.empty() ? 0 : condition.categories.back() + 1;
        condition.kind = Condition::Kind::InSet;
        condition.categories.push_back(
            static_cast<std::uint32_t>(countIn(category, least, feature.categories.size() - 1)));
    }
    require(feature.hasMissing || (!condition.missingLeft && condition.kind != Condition::Kind::IsPresent),
            damagedSearch);
    return condition;
}

Splits splitsIn(const QJsonArray& array, const Schema& schema) {
    Splits splits;
    for (const auto& value : array) {
        const QJsonObject object = value.toObject();
        const NodeIndex node = nodeIndexIn(object["index"]);
        require((node == 1 || splits.contains(node / 2)) && depthOf(node) < limits::depth, damagedSearch);
        splits[node] = conditionIn(object, schema);
    }
    return splits;
}

/// Each leaf as its class or value, and then its probability of every class.
QJsonArray answersJson(const std::vector<Node>& leaves, std::size_t classes) {
    QJsonArray array;
    for (const Node& leaf : leaves) {
        QJsonArray answer = toJson(probabilitiesOf(leaf, classes));
        answer.prepend(leaf.value);
        array.append(answer);
    }
    return array;
}

std::vector<Node> leavesIn(const QJsonArray& array, const Schema& schema) {
    const std::size_t classes = schema.classes.size();
    std::vector<Node> leaves;
    for (const auto& value : array) {
        const QJsonArray answer = value.toArray();
        require(std::cmp_equal(answer.size(), 1 + classes) && answer.first().isDouble(), damagedSearch);
        Node leaf{.value = classes > 0 ? static_cast<double>(countIn(answer.first(), 0, classes - 1))
                                       : answer.first().toDouble()};
        for (std::uint32_t label = 0; label < classes; ++label) {
            const double probability = answer[label + 1].toDouble(-1);
            require(probability >= 0 && probability <= 1, damagedSearch);
            if (probability > 0)
                leaf.shares.push_back({label, probability});
        }
        leaves.push_back(std::move(leaf));
    }
    return leaves;
}

} // namespace

QJsonObject searchJson(const SearchRecord& search, const Schema& schema) {
    QJsonArray alternatives;
    for (const auto& [splits, standing, leaves] : search.alternatives)
        alternatives.append(withStanding(
            standing, {{"splits", splitsJson(splits)}, {"answers", answersJson(leaves, schema.classes.size())}}));
    return withStanding(search.standing, {{"leaves", toJson(search.leaves)},
                                          {"min_leaf", toJson(search.minLeaf)},
                                          {"taught_rows", toJson(search.taughtRows)},
                                          {"stopped", search.stopped},
                                          {"fidelity", search.fidelity.value_or(missingValue)},
                                          {"alternatives", alternatives}});
}

SearchRecord searchIn(const QJsonObject& object, const InductionOptions& options, const TrainedForest& forest) {
    SearchRecord search{.options = options,
                        .leaves = countIn(object["leaves"], 1, limits::smallTreeLeaves),
                        .minLeaf = countIn(object["min_leaf"], 1, 1'000'000'000),
                        .taughtRows = countIn(object["taught_rows"], 0, limits::taughtRows),
                        .stopped = object["stopped"].toBool(),
                        .fidelity =
                            object["fidelity"].isDouble() ? std::optional(object["fidelity"].toDouble()) : std::nullopt,
                        .standing = standingIn(object, splitsOf(forest.trees.front(), forest.schema))};
    for (const auto& value : object["alternatives"].toArray()) {
        const Splits splits = splitsIn(value.toObject()["splits"].toArray(), forest.schema);
        const std::vector<Node> leaves = leavesIn(value.toObject()["answers"].toArray(), forest.schema);
        require(leaves.size() == splits.size() + 1, damagedSearch);
        search.alternatives.push_back({splits, standingIn(value.toObject(), splits), leaves});
    }
    return search;
}

} // namespace indt
