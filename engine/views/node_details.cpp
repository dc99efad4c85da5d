#include "views/node_details.h"

#include "implicit/node_readings.h"
#include "tree/wording.h"

#include <algorithm>
#include <numeric>

namespace indt {
namespace {

constexpr std::size_t numberBars = 36;
constexpr std::size_t categoryBars = 10;
constexpr std::size_t likeliestShown = 5;

template <class Wanted>
RowList listRows(const TreePair& pair, const JobControl& control, const Wanted& wanted) {
    RowList list{.forest = pair.moment.forest, .ofTrees = true};
    for (const Row row : rowsIn(*list.forest, pair.scope)) {
        control.throwIfStopped();
        const RowPath path = pathOf(pair, list.forest->features, row);
        if (!wanted(path))
            continue;
        list.rows.push_back(row);
        for (const Side side : sides)
            list.predictions[side].push_back(pair.trees[side].find(path.leaves[side])->value);
    }
    return list;
}

/// The column that the node tests, or else the one that its parent does.
std::size_t featureNear(const TreePair& pair, NodeIndex index) {
    for (const NodeIndex near : {index, index / 2})
        for (const Tree& tree : pair.trees)
            if (const Node* node = tree.find(near); node != nullptr && !node->isLeaf())
                return static_cast<std::size_t>(node->test.feature());
    return 0;
}

/// Gives bars to the tested and the most frequent categories, and one to the rest. Returns each category's bar.
std::vector<std::size_t> chooseCategories(Histogram& histogram, const Feature& feature, const PerSide<Test>& tests,
                                          std::span<const double> values) {
    std::vector<std::size_t> weights(feature.categories.size());
    for (const double value : values)
        if (!std::isnan(value))
            ++weights[static_cast<std::size_t>(value)];
    std::vector<bool> tested(weights.size());
    for (const Test& test : tests)
        for (const std::uint32_t category : test.categories(feature))
            tested[category] = true;
    for (std::size_t category = 0; category < weights.size(); ++category)
        weights[category] += tested[category] ? values.size() + 1 : 0;
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return weights[a] > weights[b]; });

    std::vector<std::size_t> barOf(weights.size());
    for (std::size_t rank = 0; rank < order.size() && weights[order[rank]] > 0; ++rank) {
        barOf[order[rank]] = std::min(rank, categoryBars);
        if (rank <= categoryBars)
            histogram.categories.push_back(rank < categoryBars ? feature.categories[order[rank]] : "(others)");
    }
    const auto testedBars = static_cast<std::size_t>(std::ranges::count(tested, true));
    for (const Side side : sides) {
        const CategorySet set = tests[side].categories(feature);
        if (set.size() == 1)
            histogram.marks[side] = static_cast<double>(barOf[set.front()]) + 0.5;
        else if (!set.empty() && set.size() == testedBars && testedBars <= categoryBars)
            histogram.marks[side] = static_cast<double>(testedBars);
    }
    histogram.high = static_cast<double>(std::max<std::size_t>(histogram.categories.size(), 1));
    return barOf;
}

void chooseRange(Histogram& histogram, std::vector<double> values) {
    for (const auto& mark : histogram.marks)
        values.push_back(mark.value_or(missingValue));
    const auto [least, most] = rangeOf(values);
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty())
        return;
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    const double margin = *low == *high ? std::max(0.5, std::abs(*low) * 1e-9) : 0;
    // Infinite cells go in the outermost bars, which then must lie beyond every threshold.
    const double room = (*high - *low) / 8;
    histogram.low = *low - margin - (std::isinf(least) ? room : 0);
    histogram.high = *high + margin + (std::isinf(most) ? room : 0);
}

Histogram histogramOf(const TreePair& pair, const NodePair& node, const Rows& rows) {
    const TrainedForest& forest = *pair.moment.forest;
    Histogram histogram{.feature = featureNear(pair, node.index), .rows = rows.size()};
    const Feature& feature = forest.schema.features[histogram.feature];
    PerSide<Test> tests;
    for (const Side side : sides) {
        if (const Node* own = pair.nodeOf(node, side);
            own != nullptr && own->test.feature() == static_cast<int>(histogram.feature))
            tests[side] = own->test;
        if (tests[side].kind() == Test::Kind::AtMost)
            histogram.marks[side] = tests[side].threshold();
    }
    const bool bothTest = tests[Original] != Test() && tests[Reconstructed] != Test();

    std::vector<double> values(rows.size());
    std::transform(rows.begin(), rows.end(), values.begin(),
                   [&](Row row) { return forest.features.at(row, histogram.feature); });
    const bool numeric = feature.kind == ColumnKind::Numeric;
    std::vector<std::size_t> barOf;
    if (numeric)
        chooseRange(histogram, values);
    else
        barOf = chooseCategories(histogram, feature, tests, values);

    const std::size_t classes = forest.schema.classes.size();
    histogram.bars.assign(numeric ? numberBars : histogram.categories.size(),
                          std::vector<std::size_t>(std::max<std::size_t>(classes, 1)));
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const double value = values[at];
        if (bothTest && tests[Original].passes(value, feature) != tests[Reconstructed].passes(value, feature))
            ++histogram.between;
        if (std::isnan(value)) {
            ++histogram.missing;
            continue;
        }
        const double share =
            (value / 2 - histogram.low / 2) / (histogram.high / 2 - histogram.low / 2); // halves cannot overflow
        const std::size_t bar =
            numeric ? static_cast<std::size_t>(share > 0 ? std::min(share * numberBars, numberBars - 1.0) : 0)
                    : barOf[static_cast<std::size_t>(value)];
        ++histogram.bars[bar][classes > 0 ? static_cast<std::size_t>((*forest.data->target)[rows[at]]) : 0];
    }
    return histogram;
}

void addProbabilities(NodeDetails& details) {
    const TreePair& pair = *details.pair;
    const Schema& schema = pair.schema();
    const Codec codec = pair.moment.model->codec(schema);
    const NodeReading reading = readNode(*pair.networks, codec, details.node.index);
    if (details.node.position[Original] != Node::none)
        details.loss = pair.losses[pair.comparison.find(details.node.index) - pair.comparison.nodes.data()];

    std::vector<NamedShare> features;
    for (const Codec::Choice& choice : codec.choices())
        features.push_back({nameOf(choice, schema), reading.featureProbabilities[features.size()]});
    details.featureProbabilities = largestShares(std::move(features), likeliestShown);

    std::vector<NamedShare> classes;
    for (const double probability : reading.classProbabilities)
        classes.push_back({schema.classes[classes.size()], probability});
    details.classProbabilities = largestShares(std::move(classes), likeliestShown);
}

} // namespace

std::vector<NamedShare> largestShares(std::vector<NamedShare> shares, std::size_t most) {
    std::stable_sort(shares.begin(), shares.end(),
                     [](const NamedShare& a, const NamedShare& b) { return a.share > b.share; });
    shares.resize(std::min(most, shares.size()));
    return shares;
}

NodeDetails detailsOf(const std::shared_ptr<const TreePair>& pair, NodeIndex index, const JobControl& control) {
    NodeDetails details{pair, *pair->comparison.find(index)};
    const Side owner = details.node.position[Original] != Node::none ? Original : Reconstructed;
    details.path = describePath(pair->schema(), pair->trees[owner], index);
    const RowList reaching =
        listRows(*pair, control, [&](const RowPath& path) { return isUnder(path.leaves[owner], index); });
    details.histogram = histogramOf(*pair, details.node, reaching.rows);
    if (pair->networks) {
        addProbabilities(details);
        details.flow = flowOf(*pair, details.node);
    }
    return details;
}

RowList rowsAt(const TreePair& pair, NodeIndex index, const JobControl& control) {
    return listRows(pair, control, [&](const RowPath& path) {
        return isUnder(path.leaves[Original], index) || isUnder(path.leaves[Reconstructed], index);
    });
}

RowList reroutedRows(const TreePair& pair, const JobControl& control) {
    return listRows(pair, control, [](const RowPath& path) { return path.parting.has_value(); });
}

} // namespace indt
