#include "formats/search_json.h"

#include "formats/malformed.h"
#include "tree/shares.h"

namespace indt {
namespace {

constexpr const char* damagedSearch = "its record of the search is damaged";

std::size_t countIn(const JsonView& value, std::size_t least, std::size_t most) {
    const std::int64_t count = value.integer(-1);
    require(std::cmp_greater_equal(count, least) && std::cmp_less_equal(count, most), damagedSearch);
    return static_cast<std::size_t>(count);
}

NodeIndex nodeIndexIn(const JsonView& value) {
    return countIn(value, 1, std::numeric_limits<std::int64_t>::max());
}

Json withStanding(const Standing& standing, Json object) {
    object["rank"] = standing.rank;
    object["edited"] = standing.edited;
    object["pinned"] = standing.pinned;
    return object;
}

Standing standingIn(const JsonView& object, const Splits& splits) {
    Standing standing{.rank = object["rank"].exists() ? countIn(object["rank"], 0, limits::trees) : 0,
                      .edited = object["edited"].flag()};
    for (const JsonView& value : object["pinned"].items()) {
        const NodeIndex node = nodeIndexIn(value);
        require(node == 1 || splits.contains(node / 2), damagedSearch);
        standing.pinned.insert(node);
    }
    return standing;
}

Json splitsJson(const Splits& splits) {
    Json array = Json::array();
    for (const auto& [node, condition] : splits) {
        Json object{{"index", node}, {"feature", condition.feature}, {"missing_left", condition.missingLeft}};
        if (condition.kind == Condition::Kind::AtMost)
            object["threshold"] = condition.threshold;
        if (condition.kind == Condition::Kind::InSet)
            object["categories"] = condition.categories;
        array.push_back(object);
    }
    return array;
}

Condition conditionIn(const JsonView& object, const Schema& schema) {
    Condition condition{.feature = static_cast<int>(countIn(object["feature"], 0, schema.features.size() - 1)),
                        .kind = Condition::Kind::IsPresent,
                        .missingLeft = object["missing_left"].flag()};
    const Feature& feature = schema.features[condition.feature];
    if (object["threshold"].isNumber()) {
        require(feature.kind == ColumnKind::Numeric, damagedSearch);
        condition.kind = Condition::Kind::AtMost;
        condition.threshold = object["threshold"].number();
    }
    for (const JsonView& category : object["categories"].items()) {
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

Splits splitsIn(const JsonView& array, const Schema& schema) {
    Splits splits;
    for (const JsonView& object : array.items()) {
        const NodeIndex node = nodeIndexIn(object["index"]);
        require((node == 1 || splits.contains(node / 2)) && depthOf(node) < limits::depth, damagedSearch);
        splits[node] = conditionIn(object, schema);
    }
    return splits;
}

/// Each leaf as its class or value, and then its probability of every class.
Json answersJson(const std::vector<Node>& leaves, std::size_t classes) {
    Json array = Json::array();
    for (const Node& leaf : leaves) {
        Json answer = probabilitiesOf(leaf, classes);
        answer.insert(answer.begin(), leaf.value);
        array.push_back(answer);
    }
    return array;
}

std::vector<Node> leavesIn(const JsonView& array, const Schema& schema) {
    const std::size_t classes = schema.classes.size();
    std::vector<Node> leaves;
    for (const JsonView& answer : array.items()) {
        require(answer.size() == 1 + classes && answer.at(0).isNumber(), damagedSearch);
        Node leaf{.value =
                      classes > 0 ? static_cast<double>(countIn(answer.at(0), 0, classes - 1)) : answer.at(0).number()};
        for (std::uint32_t label = 0; label < classes; ++label) {
            const double probability = answer.at(label + 1).number(-1);
            require(probability >= 0 && probability <= 1, damagedSearch);
            if (probability > 0)
                leaf.shares.push_back({label, probability});
        }
        leaves.push_back(std::move(leaf));
    }
    return leaves;
}

} // namespace

Json searchJson(const SearchRecord& search, const Schema& schema) {
    Json alternatives = Json::array();
    for (const auto& [splits, standing, leaves] : search.alternatives)
        alternatives.push_back(withStanding(
            standing, {{"splits", splitsJson(splits)}, {"answers", answersJson(leaves, schema.classes.size())}}));
    return withStanding(search.standing, {{"leaves", search.leaves},
                                          {"min_leaf", search.minLeaf},
                                          {"taught_rows", search.taughtRows},
                                          {"stopped", search.stopped},
                                          {"fidelity", search.fidelity.value_or(missingValue)},
                                          {"alternatives", alternatives}});
}

SearchRecord searchIn(const JsonView& object, const InductionOptions& options, const TrainedForest& forest) {
    SearchRecord search{.options = options,
                        .leaves = countIn(object["leaves"], 1, limits::smallTreeLeaves),
                        .minLeaf = countIn(object["min_leaf"], 1, 1'000'000'000),
                        .taughtRows = countIn(object["taught_rows"], 0, limits::taughtRows),
                        .stopped = object["stopped"].flag(),
                        .fidelity =
                            object["fidelity"].isNumber() ? std::optional(object["fidelity"].number()) : std::nullopt,
                        .standing = standingIn(object, splitsOf(forest.trees.front(), forest.schema))};
    for (const JsonView& value : object["alternatives"].items()) {
        const Splits splits = splitsIn(value["splits"], forest.schema);
        const std::vector<Node> leaves = leavesIn(value["answers"], forest.schema);
        require(leaves.size() == splits.size() + 1, damagedSearch);
        search.alternatives.push_back({splits, standingIn(value, splits), leaves});
    }
    return search;
}

} // namespace indt
