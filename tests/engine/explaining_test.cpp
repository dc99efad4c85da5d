#include "base/random.h"
#include "base/text.h"
#include "explaining/flips.h"
#include "explaining/shapley_reference.h"
#include "siren/kernels.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "tree/prediction.h"
#include "tree/shares.h"
#include "workflow/effects.h"

namespace indt::test {

/// Trees that no growth would give: with tests that contradict those above them, and covers of 0.
struct DrawnModel {
    static constexpr std::uint32_t categories = 5;

    DrawnModel(std::uint64_t seed, LeafKind leaves, std::size_t rows) : random(seed) {
        schema.features = {{"a"}, {"b"}, {"c"}, {"single", ColumnKind::Categorical}, {"sets", ColumnKind::Categorical}};
        schema.features[3].categories = schema.features[4].categories = {"p", "q", "r", "s", "t"};
        schema.features[4].sets = {{0, 1}, {1, 3, 4}, {2}};
        schema.task = leaves == LeafKind::Value ? Task::Regression : Task::Classification;
        schema.vote = leaves == LeafKind::Probabilities ? Vote::Soft : Vote::Majority;
        if (leaves != LeafKind::Value)
            schema.classes = {"x", "y", "z"};
        for (int tree = 0; tree < 3; ++tree) {
            std::vector<Node> nodes;
            grow(nodes, 1);
            trees.emplace_back(std::move(nodes));
            covers.emplace_back();
            for (const Node& node : trees.back().nodes())
                covers.back().push_back(node.cover);
        }
        for (const Feature& feature : schema.features) {
            std::vector<double> cells(rows);
            for (double& cell : cells)
                cell = drawCell(feature);
            features.columns.push_back(std::make_shared<const std::vector<double>>(std::move(cells)));
        }
    }

    double drawCell(const Feature& feature) {
        constexpr std::array numbers{missingValue, -infinity, -2.0, -1.0, -0.0, 0.0, 0.5, 1.0, 2.0, infinity};
        constexpr std::array codes{missingValue, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0};
        return feature.categories.empty() ? numbers[random.below(numbers.size())] : codes[random.below(codes.size())];
    }

    Test drawTest() {
        const auto feature = static_cast<int>(random.below(schema.features.size()));
        const bool missingLeft = random.below(2) == 0;
        if (random.below(8) == 0)
            return Test::isPresent(feature, random.below(4) == 0);
        if (feature < 3)
            return Test::atMost(feature, static_cast<double>(random.below(3)) - 1, missingLeft);
        return feature == 3 ? Test::isCategory(feature, random.below(categories), missingLeft)
                            : Test::inSet(feature, random.below(3), missingLeft);
    }

    double grow(std::vector<Node>& nodes, NodeIndex index) {
        Node node{.index = index};
        if (depthOf(index) < 10 && random.unit() < 0.9 - 0.06 * depthOf(index)) {
            node.test = drawTest();
            node.cover = grow(nodes, 2 * index);
            node.cover += grow(nodes, 2 * index + 1);
        } else {
            node.cover = random.below(5) == 0 ? 0 : 1 + 20 * random.unit();
            node.value = schema.classes.empty() ? random.within(5) : static_cast<double>(random.below(3));
            if (const double first = random.unit(); schema.hasSoftLeaves())
                setShares(node, std::array{first, 1 - first, 0.0});
        }
        nodes.push_back(node);
        return node.cover;
    }

    /// The definition: a feature outside `known` sends the row both ways, by the covers.
    double expectation(const Tree& tree, const Node& node, unsigned known, Row row, std::size_t label) const {
        if (node.isLeaf() && schema.hasSoftLeaves())
            return probabilitiesOf(node, 3)[label];
        if (node.isLeaf())
            return schema.classes.empty() ? node.value : node.label() == label ? 1 : 0;
        if ((known >> node.test.feature() & 1U) != 0)
            return expectation(tree, tree.next(node, schema, features, row), known, row, label);
        const Node& left = tree.nodes()[node.left];
        const double share = node.cover == 0 ? 0.5 : left.cover / node.cover;
        return share * expectation(tree, left, known, row, label) +
               (1 - share) * expectation(tree, tree.nodes()[node.left + 1], known, row, label);
    }

    /// For each subset of the features.
    std::vector<double> worths(Row row, std::size_t label) const {
        std::vector<double> all(1U << schema.features.size());
        for (unsigned known = 0; known < all.size(); ++known)
            for (const Tree& tree : trees)
                all[known] += expectation(tree, tree.nodes().front(), known, row, label) / 3;
        return all;
    }

    Random random;
    Schema schema;
    Forest trees;
    ForestCovers covers;
    Matrix features;
};

namespace {

double shapleyValueOf(unsigned feature, std::span<const double> worths) {
    const int players = std::countr_zero(worths.size());
    double value = 0;
    for (unsigned others = 0; others < worths.size(); ++others) {
        const int size = std::popcount(others);
        if ((others >> feature & 1U) == 0)
            value += std::tgamma(size + 1) * std::tgamma(players - size) / std::tgamma(players + 1) *
                     (worths[others | 1U << feature] - worths[others]);
    }
    return value;
}

double sumOfRow(const Explanation& explanation, std::size_t row) {
    return std::accumulate(explanation.of(row).begin(), explanation.of(row).end(), explanation.bases[row]);
}

Matrix withColumnAt(Matrix rows, std::size_t column, double value) {
    rows.columns[column] = std::make_shared<const std::vector<double>>(rows.rows(), value);
    return rows;
}

std::shared_ptr<const TrainedForest> grownForest(const std::shared_ptr<const Dataset>& data,
                                                 const ForestOptions& options) {
    return trainForest(data, options).forest;
}

std::shared_ptr<const TrainedForest> mixedForest(Task task, const ForestOptions& options) {
    return grownForest(dataFrom(mixedCsv(task)), options);
}

/// Whole numbers, so that every value can be tried. The one tree tests a + 2 b, and b alone.
std::shared_ptr<const TrainedForest> forestWithPair() {
    std::string csv = "a,b,y\n";
    for (int row = 0; row < 99; ++row)
        csv += std::to_string(row % 11) + "," + std::to_string(row % 9) + (row % 2 == 0 ? ",no\n" : ",yes\n");
    TrainedForest forest = *grownForest(dataFrom(csv), {.trees = 1});
    forest.schema.pairs = {{0, 1, -2}};
    forest.schema.features.push_back({"a - 2 b"});
    forest.features = forest.schema.featuresOf(forest.data->values);
    forest.trees = {Tree({{1, Test::atMost(2, -3)},
                          {.index = 2, .value = 1},
                          {3, Test::atMost(1, 1.5)},
                          {.index = 6, .value = 1},
                          {.index = 7, .value = 0}})};
    return std::make_shared<const TrainedForest>(std::move(forest));
}

/// Every value that a column can hold, if its numbers are multiples of the step.
std::vector<double> possibleValues(const Dataset& data, std::size_t column, double perUnit) {
    const auto [low, high] = rangeOf(*data.values.columns[column]);
    const bool numeric = data.inputs[column].kind == ColumnKind::Numeric;
    std::vector<double> values;
    for (auto at = std::lround(low * (numeric ? perUnit : 1)); at <= std::lround(high * (numeric ? perUnit : 1)); ++at)
        values.push_back(static_cast<double>(at) / (numeric ? perUnit : 1));
    return values;
}

std::string tenthsCsv() {
    Random random(5);
    std::string csv = "u,v,w,kind,y\n";
    for (int row = 0; row < 300; ++row) {
        const std::array cells{random.below(40), random.below(40), random.below(40), random.below(4)};
        const std::size_t score = cells[0] + cells[1] / 2 + (cells[3] == 2 ? 15 : 0) + random.below(12);
        for (const std::size_t cell : std::span(cells).first(3))
            csv += random.below(12) == 0 ? "," : std::to_string(cell / 10) + "." + std::to_string(cell % 10) + ",";
        csv += std::array{"n", "e", "s", "w"}[cells[3]];
        csv += score > 48 ? ",high\n" : score > 30 ? ",mid\n" : ",low\n";
    }
    return csv;
}

/// As an imported model of a sparse matrix does.
std::shared_ptr<const TrainedForest> takingZeroForMissing(TrainedForest forest) {
    forest.schema.missingMarkers = {{0, 0}, {1, 0}};
    forest.features = forest.schema.featuresOf(forest.data->values);
    return std::make_shared<const TrainedForest>(std::move(forest));
}

RowFlips flipsOfRow(const TrainedForest& forest, const Matrix& row) {
    const Ensemble ensemble(forest.trees, forest.schema);
    const ColumnScales scales = scalesOf(*forest.data, forest.schema);
    return FlipFinder(ensemble, scales).flipsOf(row);
}

} // namespace

class ExplainingTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { siren::useSimdTarget({}); }

    void packedTreesRouteAsTheirTestsDo() {
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            const DrawnModel model(seed, LeafKind::Value, 300 + seed);
            std::size_t strays = 0;
            std::size_t seen = 0;
            predict({model.trees, model.schema}, model.features, allRows(model.features.rows()), {},
                    [&](std::size_t tree, std::size_t row, const Node& leaf) {
                        strays += &leaf == &model.trees[tree].leafOf(model.schema, model.features, row) ? 0 : 1;
                        ++seen;
                    });
            QCOMPARE(strays, 0);
            QCOMPARE(seen, 3 * model.features.rows());
        }
    }

    void contributionsEqualBruteForce() {
        for (std::uint64_t seed = 0; seed < 45; ++seed) {
            const LeafKind leaves = std::array{LeafKind::Value, LeafKind::Class, LeafKind::Probabilities}[seed % 3];
            const DrawnModel model(seed, leaves, 11);
            const Explainer explainer({model.trees, model.schema}, model.covers);
            const Rows rows = allRows(11);
            std::vector<std::size_t> labels;
            std::vector<std::vector<double>> worths;
            for (const Row row : rows) {
                labels.push_back(leaves == LeafKind::Value ? 0 : row % 3);
                worths.push_back(model.worths(row, labels.back()));
            }
            for (const std::string& target : siren::simdTargets()) {
                siren::useSimdTarget(target);
                const Explanation many = explainer.explain(model.features, rows, labels, 1);
                for (const Row row : rows) {
                    const Explanation one = explainer.explainOne(model.features, row, labels[row], 1);
                    const std::vector<double> plain = referenceContributions(
                        explainer.ensemble(), model.covers, explainer.outputFor(labels[row]), model.features, row);
                    VERIFY_CLOSE(many.bases[row], worths[row].front(), 1e-13);
                    VERIFY_CLOSE(many.totals[row], worths[row].back(), 1e-13);
                    QCOMPARE(one.totals[0], many.totals[row]);
                    for (unsigned feature = 0; feature < many.features; ++feature) {
                        const double expected = shapleyValueOf(feature, worths[row]);
                        VERIFY_CLOSE(many.of(row)[feature], expected, 1e-13);
                        VERIFY_CLOSE(one.of(0)[feature], expected, 1e-13);
                        VERIFY_CLOSE(plain[feature], expected, 1e-13);
                    }
                }
            }
        }
    }

    void theyAddUpAtTheGreatestDepth() {
        for (const int columns : {limits::depth, 7}) {
            Random random(columns);
            Schema schema{.features = std::vector<Feature>(columns), .task = Task::Regression};
            std::vector<Node> nodes;
            NodeIndex index = 1;
            double cover = 1;
            for (int depth = 0; depth < limits::depth; ++depth, index *= 2) {
                const double share = depth % 5 == 0 ? 1e-4 : 0.05 + 0.9 * random.unit();
                nodes.push_back(
                    {.index = index, .test = Test::atMost(depth % columns, 1 - depth * 1e-3), .cover = cover});
                nodes.push_back({.index = 2 * index + 1, .value = random.within(1), .cover = cover * (1 - share)});
                cover *= share;
            }
            nodes.push_back({.index = index, .value = 1, .cover = cover});
            const Forest chain{Tree(std::move(nodes))};
            QCOMPARE(chain[0].depth(), 62);
            ForestCovers covers(1);
            for (const Node& node : chain[0].nodes())
                covers[0].push_back(node.cover);
            Matrix features;
            for (int column = 0; column < columns; ++column) {
                std::vector<double> cells(20); // the first row reaches the bottom
                std::generate(cells.begin() + 1, cells.end(), [&] { return 1.01 * random.unit(); });
                features.columns.push_back(std::make_shared<const std::vector<double>>(std::move(cells)));
            }
            const Explainer explainer({chain, schema}, covers);
            const Explanation many = explainer.explain(features, allRows(20), std::vector<std::size_t>(20), 1);
            QCOMPARE(many.totals[0], 1);
            for (const Row row : allRows(20)) {
                VERIFY_CLOSE(sumOfRow(many, row), many.totals[row], 1e-12);
                VERIFY_CLOSE(sumOfRow(explainer.explainOne(features, row, 0, 1), 0), many.totals[row], 1e-12);
            }
            const auto plain =
                referenceContributions(explainer.ensemble(), covers, explainer.outputFor(0), features, 0);
            for (int column = 0; column < columns; ++column)
                VERIFY_CLOSE(many.of(0)[column], plain[column], 1e-12);
        }
    }

    void threadsAndNeighboursChangeNoBit() {
        const DrawnModel model(7, LeafKind::Class, 1'000);
        const Explainer explainer({model.trees, model.schema}, model.covers);
        std::vector<std::size_t> labels(1'000);
        labels[999] = 2;
        const Explanation whole = explainer.explain(model.features, allRows(1'000), labels, 1);
        QVERIFY(whole.contributions == explainer.explain(model.features, allRows(1'000), labels, 3).contributions);
        for (const Row row : {0, 130, 517, 999})
            QVERIFY(std::ranges::equal(whole.of(row),
                                       explainer.explain(model.features, {&row, 1}, {&labels[row], 1}, 1).of(0)));
        QVERIFY(explainer.explainOne(model.features, 5, 1, 1).contributions ==
                explainer.explainOne(model.features, 5, 1, 3).contributions);
    }

    void theBaseIsTheMeanOverTheTrainingRows() {
        for (const bool pca : {false, true}) {
            const auto forest = mixedForest(Task::Regression, {.depth = 0, .pca = pca});
            const ExplainedModel model({forest}, 2);
            const Rows& rows = forest->split.training;
            const std::vector<double> answers = predict({forest->trees, forest->schema}, forest->features, rows);
            const Explanation found =
                model.explainer(Original).explain(forest->features, rows, std::vector<std::size_t>(rows.size()), 2);
            QVERIFY(found.totals == answers);
            VERIFY_CLOSE(found.bases[0], std::reduce(answers.begin(), answers.end()) / rows.size(), 1e-11);
            for (std::size_t row = 0; row < rows.size(); ++row)
                VERIFY_CLOSE(sumOfRow(found, row), answers[row], 1e-11);
        }
    }

    void aReconstructionStandsBesideOnlyIfItDiffers() {
        Run run = fitted(dataFrom(mixedCsv(Task::Regression)), {.trees = 2, .depth = 2});
        QVERIFY(ExplainedModel(run, 1).sides() == std::vector{Original});

        DecodedForest decoded = *run.reconstruction;
        std::vector<Node> nodes = decoded.trees[0].nodes();
        nodes.back().value += 10;
        decoded.trees[0] = Tree(nodes);
        run.reconstruction = std::make_shared<const DecodedForest>(decoded);
        const Effects effects = effectsOf(std::make_shared<const ExplainedModel>(run, 1), {.label = 0});
        QCOMPARE(effects.sides.size(), 2);
        // Only the columns on the way to the wrong leaf bear its error.
        const int parent = decoded.trees[0].find(nodes.back().index / 2)->test.feature();
        for (int feature = 0; feature < std::ssize(effects.meanGaps); ++feature)
            QCOMPARE(effects.meanGaps[feature] > 1e-9, feature == parent || feature == nodes.front().test.feature());
    }

    void partialDependenceEqualsPredictingEveryRow() {
        for (const auto& forest : {mixedForest(Task::Regression, {}), mixedForest(Task::Regression, {.pca = true}),
                                   mixedForest(Task::Classification, {.vote = Vote::Soft}), forestWithPair()}) {
            const Schema& schema = forest->schema;
            const std::size_t label = schema.classes.empty() ? 0 : 1;
            const Effects effects =
                effectsOf(std::make_shared<const ExplainedModel>(Run{forest}, 1), {.label = label, .rows = 40});
            for (std::size_t feature = 0; feature < schema.features.size(); ++feature) {
                const auto outputsAt = [&](double value) {
                    Matrix rows = withColumnAt(forest->features.gathered(effects.rows), feature, value);
                    if (feature < schema.inputs()) {
                        rows.columns.resize(schema.inputs());
                        rows = withPairs(rows, schema.pairs);
                    }
                    return effects.model->explainer(Original)
                        .explain(rows, allRows(40), std::vector(40, label), 1)
                        .totals;
                };
                const auto meanAt = [&](double value) {
                    const std::vector<double> outputs = outputsAt(value);
                    return std::reduce(outputs.begin(), outputs.end()) / 40;
                };
                const Dependence found = dependenceOf(effects, feature, 2);
                const StepCurve& mean = found.means[0][0];
                VERIFY_CLOSE(mean.ifMissing, meanAt(missingValue), 1e-11);
                for (std::size_t category = 0; category < schema.features[feature].categories.size(); ++category)
                    VERIFY_CLOSE(mean.levels[category], meanAt(category), 1e-11);
                std::vector<double> values = mean.steps; // and the data's, which would show a step that is left out
                for (Row row = 0; row < 15 && schema.features[feature].categories.empty(); ++row)
                    values.push_back(forest->features.at(row, feature));
                for (const double value : values)
                    for (const double near : {value - 1e-9, value + 1e-9})
                        if (!std::isnan(near)) {
                            VERIFY_CLOSE(mean.levelAt(near), meanAt(near), 1e-11);
                            VERIFY_CLOSE(found.ownCurves[3].levelAt(near), outputsAt(near)[3], 1e-11);
                        }
            }
        }
    }

    void flipsEqualTryingEveryValue() {
        const auto tenths = dataFrom(tenthsCsv());
        std::size_t found = 0;
        for (const auto& forest :
             {grownForest(tenths, {}), grownForest(tenths, {.trees = 4, .depth = 0, .vote = Vote::Soft}),
              grownForest(tenths, {.pca = true}), takingZeroForMissing(*grownForest(tenths, {})), forestWithPair()}) {
            const Dataset& data = *forest->data;
            const Ensemble ensemble(forest->trees, forest->schema);
            const ColumnScales scales = scalesOf(data, forest->schema);
            const auto classOf = [&](const Matrix& row) {
                return predict(ensemble, forest->schema.featuresOf(row), {0})[0];
            };
            for (Row number = 0; number < 60; ++number) {
                const Matrix row = data.values.gathered({number});
                const RowFlips own = FlipFinder(ensemble, scales).flipsOf(row);
                QCOMPARE(own.label, classOf(row));
                QVERIFY(std::ranges::is_sorted(own.flips, {}, &Flip::distance));
                for (std::size_t column = 0; column < data.inputs.size(); ++column) {
                    const double cell = row.at(0, column);
                    const bool measured = scales[column] && !std::isnan(cell);
                    double nearest = infinity;
                    for (const double value : possibleValues(data, column, forest->data == tenths ? 10 : 1))
                        if (classOf(withColumnAt(row, column, value)) != own.label)
                            nearest = std::min(
                                nearest, measured ? std::abs(value - cell) / scales[column]->spread().deviation : 1);
                    const auto flip = std::ranges::find(own.flips, column, &Flip::column);
                    QCOMPARE(flip != own.flips.end(), nearest < infinity);
                    if (flip == own.flips.end())
                        continue;
                    VERIFY_CLOSE(flip->distance, nearest, 1e-12);
                    QCOMPARE(classOf(withColumnAt(row, column, flip->to)), flip->label);
                    ++found;
                }
            }
        }
        VERIFY_AT_LEAST(found, 300);
    }

    void aFlipInUnroundedNumbersLiesAtItsThreshold() {
        std::string csv = "x,day,y\n";
        for (int row = 1; row <= 28; ++row)
            csv += exactText(std::sqrt(row)) + ",2024-02-" + std::to_string(100 + row).substr(1) +
                   (row > 9 ? ",b\n" : ",a\n");
        TrainedForest forest = *grownForest(dataFrom(csv), {.trees = 1});
        const double noon = forest.data->values.at(9, 1) + secondsPerDay / 2.0;
        forest.trees = {Tree({{1, Test::atMost(0, 2.5)},
                              {2, Test::atMost(1, noon)},
                              {.index = 3, .value = 1},
                              {.index = 4, .value = 0},
                              {.index = 5, .value = 1}})};
        const RowFlips own = flipsOfRow(forest, forest.data->values.gathered({0}));
        QCOMPARE(own.flips.size(), 2);
        QCOMPARE(own.flips[0].to, forest.data->values.at(10, 1));
        QVERIFY(own.flips[1].to > 2.5 && own.flips[1].to < 2.500002);
    }

    void aNumberThatMeansMissingIsAStepOfItsOwn() {
        TrainedForest forest = *forestWithPair();
        forest.trees = {Tree({{1, Test::atMost(0, 4.5)}, {.index = 2, .value = 1}, {.index = 3, .value = 0}})};
        const auto sparse = takingZeroForMissing(forest);
        const Effects effects = effectsOf(std::make_shared<const ExplainedModel>(Run{sparse}, 1), {.label = 1});
        const StepCurve curve = dependenceOf(effects, 0, 1).means[0][0];
        for (const auto& [value, level] : {std::pair{-1e-300, 1}, {0, 0}, {1e-300, 1}, {5, 0}})
            VERIFY_CLOSE(curve.levelAt(value), level, 1e-12);
        QCOMPARE(flipsOfRow(*sparse, forest.data->values.gathered({1})).flips.at(0).to, 0);
    }

    void wildAndInfiniteValuesLeaveFlipsNear() {
        std::string csv = "x,y\n999999999,b\n";
        for (int row = 1; row <= 60; ++row)
            csv += exactText(std::sqrt(row)) + (row > 9 ? ",b\n" : ",a\n");
        TrainedForest forest = *grownForest(dataFrom(csv), {.trees = 1});
        forest.trees = {Tree({{1, Test::atMost(0, 3)}, {.index = 2, .value = 0}, {.index = 3, .value = 1}})};
        const Flip flip = flipsOfRow(forest, forest.data->values.gathered({1})).flips.at(0);
        VERIFY_CLOSE(flip.to, 3, 1e-5);
        VERIFY_CLOSE(flip.distance, 2 / 1.79, 0.01); // the deviation of the roots alone

        const auto rotated = grownForest(dataFrom(tenthsCsv()), {.pca = true});
        const Matrix row = withColumnAt(rotated->data->values.gathered({0}), 0, infinity);
        const RowFlips own = flipsOfRow(*rotated, row);
        QVERIFY(std::ranges::find(own.flips, 0, &Flip::column) != own.flips.end());
    }
};

const bool explainingRegistered = registerSuite<ExplainingTest>("explaining");

} // namespace indt::test

#include "explaining_test.moc"
