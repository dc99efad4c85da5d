#include "support/fixtures.h"
#include "support/suite.h"

#include "fitting/shared_pass.h"
#include "formats/export.h"
#include "implicit/coordinates.h"
#include "siren/reference.h"
#include "tree/prediction.h"

#include <rapidcheck.h>

namespace indt::test {

class FittingTest : public QObject {
    Q_OBJECT

    static constexpr std::array methods{Method::Single, Method::Meta, Method::Shared};

    /// Any tree that the schema can express, not only one that growth would choose.
    static Tree randomTree(const Schema& schema, Random& random) {
        std::vector<Node> nodes(1);
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            const NodeIndex index = nodes[at].index;
            if (depthOf(index) == 7 || random.unit() < 0.3) {
                nodes[at].value = schema.task == Task::Regression
                                      ? schema.leafLevels[random.below(schema.leafLevels.size())]
                                      : static_cast<double>(random.below(schema.classes.size()));
                continue;
            }
            const std::size_t column = random.below(schema.features.size());
            const Feature& feature = schema.features[column];
            const bool missingLeft = feature.hasMissing && random.below(2) == 0;
            const double cut = feature.cuts[random.below(feature.cuts.size())];
            nodes[at].test = Test::atCut(schema, static_cast<int>(column), cut, missingLeft);
            nodes.insert(nodes.end(), {Node{2 * index}, Node{2 * index + 1}});
        }
        return Tree(nodes);
    }

    static std::string weightsOf(const Run& run) { return exportBytes(run, {Format::Weights}); }

private slots:
    /// With as many leaves as the output layer has weights, least squares is now and then nearly singular.
    void aFitThatEndsAsExactDecodesExactly() {
        Schema schema{
            .features = {{.cuts = {0.5}}}, .task = Task::Regression, .leafLevels = std::vector<double>(finestCells)};
        std::iota(schema.leafLevels.begin(), schema.leafLevels.end(), 0);
        Random random(5);
        Forest forest;
        while (forest.size() < 600) {
            std::vector<Node> nodes(1);
            while (nodes.size() < 65)
                if (Node& node = nodes[random.below(nodes.size())]; node.isLeaf() && depthOf(node.index) < 6) {
                    node.test = Test::atMost(0, 0.5);
                    nodes.insert(nodes.end(), {Node{.index = 2 * node.index}, Node{.index = 2 * node.index + 1}});
                }
            for (Node& node : nodes)
                node.value = node.isLeaf() ? static_cast<double>(random.below(finestCells)) : 0;
            forest.emplace_back(std::move(nodes));
        }
        const Fit fit = fitNetworks({.forest = forest, .schema = schema});
        QCOMPARE(fit.stopReason, StopReason::Exact);
        QCOMPARE(exactnessOf(forest, decodeForest(*fit.model, schema, 0).trees).trees, forest.size());
    }
    void coordinatesAreIndicesInBinary() {
        QCOMPARE(coordinateText(Coordinates::Binary, 1, 2), "001");
        QCOMPARE(coordinateText(Coordinates::Binary, 6, 2), "110");
        const Run run = trainForest(sample("iris"), {});
        std::vector<float> inputs;
        Codec(run.forest->schema, {.depth = 3}).appendInputs(FeatureHead, {5}, inputs);
        QCOMPARE(inputs, (std::vector<float>{0, 1, 0, 1}));
    }

    void anyTreeComesBack() {
        const std::array runs{trainForest(dataFrom(mixedCsv(Task::Classification)), {}),
                              trainForest(dataFrom(mixedCsv(Task::Regression)), {})};
        QVERIFY(rc::check([&](std::uint64_t seed) {
            Random random(seed);
            const Schema& schema = runs[random.below(2)].forest->schema;
            const Forest forest{randomTree(schema, random)};
            RC_ASSERT(
                sameForest(forest, decodeForest(*fitNetworks({forest, schema, {}, seed}).model, schema, 1).trees));
        }));
    }

    void everyMethodStoresEveryKindOfTree() {
        const auto classes = dataFrom(mixedCsv(Task::Classification));
        const std::vector<Run> runs{trainForest(classes, {.trees = 3, .depth = 4}),
                                    trainForest(classes, {.trees = 3, .depth = 4, .pca = true, .vote = Vote::Soft}),
                                    trainForest(dataFrom(mixedCsv(Task::Regression)), {.trees = 3, .depth = 4}),
                                    trainForest(dataFrom("x,y\n1,a\n2,a\n3,a\n"), {.trees = 3})};
        QCOMPARE(nodeCount(runs.back().forest->trees), 3U);
        for (const Run& run : runs)
            for (const Method method : methods)
                QVERIFY(sameForest(run.forest->trees,
                                   fitRun(run, {.method = method, .epochs = 400}).reconstruction->trees));
    }

    void theSamplesAreExactForAnySeed() {
        for (const char* name : {"iris", "wine", "breast_cancer", "diabetes", "diagonal"}) {
            const auto data = sample(name);
            for (std::uint64_t seed = 0; seed < 4; ++seed) {
                const Evaluation evaluation = evaluate(fitted(data, {.seed = seed}));
                QCOMPARE(evaluation.exact.trees, 10U);
                QCOMPARE(evaluation.agreement, 1.0);
            }
        }
    }

    void weakNetworksGiveOtherTrees() {
        const Evaluation evaluation = evaluate(fitted(sample("wine"), {}, {.epochs = 1, .width = 4}));
        QCOMPARE(evaluation.exact.trees, 0U);
        QVERIFY(evaluation.agreement < 0.9);
    }

    void thePaperRecipeRunsAllItsEpochsAndOnlyApproaches() {
        const Run run = fitted(sample("iris"), {.trees = 2}, {.recipe = Recipe::Paper, .epochs = 600});
        QCOMPARE(run.fit->epochs, 600);
        QCOMPARE(evaluate(run).exact.trees, 0U);
        QVERIFY(outlineOf(run.forest->trees[0]) == outlineOf(run.reconstruction->trees[0]));
        VERIFY_CLOSE(run.reconstruction->trees[0].nodes()[0].number(), run.forest->trees[0].nodes()[0].number(), 0.05);
    }

    void lossWeightsScaleTheirTerms() {
        const auto firstLoss = [](PerHead<double> weights) {
            return fitted(sample("iris"), {.trees = 1}, {.epochs = 1, .lossWeights = weights})
                .fit->history.curves[0]
                .points()[0]
                .loss;
        };
        const PerHead<float> plain = firstLoss({1, 1, 1});
        QCOMPARE(firstLoss({2, 0, 4}), (PerHead<float>{2 * plain[0], 0, 4 * plain[2]}));
    }

    void neitherThreadsNorWatchingChangeTheWeights() {
        const Run forest = trainForest(sample("wine"), {.trees = 13});
        for (const Method method : methods) {
            const FitOptions options{.method = method, .epochs = 30};
            const std::string alone = weightsOf(fitRun(forest, options, 1));
            QVERIFY(weightsOf(fitRun(forest, options, 3)) == alone);
            QVERIFY(weightsOf(fitRun(forest, options, 2, {}, {.snapshotBytes = 1U << 26U})) == alone);
        }
    }

    void aStoppedFitKeepsWhatItHasAndGoesOn() {
        const Run forest = trainForest(sample("wine"), {.trees = 3});
        for (const Method method : methods) {
            std::stop_source stop;
            const JobControl control{stop.get_token(), [&](std::string_view, double fraction) {
                                         if (fraction > 0)
                                             stop.request_stop();
                                     }};
            const FitOptions options{.method = method, .steps = 1}; // three would hold these trees at once
            const Run stopped = fitRun(forest, options, 0, control, {.snapshotBytes = 1U << 26U});
            QCOMPARE(stopped.fit->stopReason, StopReason::Stopped);
            QCOMPARE(stopped.fit->epochs, 1);
            const Run resumed = fitRun(stopped, options, 0, {}, {.resume = true});
            QCOMPARE(evaluate(resumed).exact.trees, 3U);
            const std::vector<LossPoint>& before = stopped.fit->history.curves[0].points();
            QVERIFY(std::equal(before.begin(), before.end(), resumed.fit->history.curves[0].points().begin()));
        }
    }

    void snapshotsStayWithinTheirBudget() {
        constexpr std::size_t budget = 400'000;
        const Run run = fitRun(trainForest(sample("iris"), {.trees = 2}), {.recipe = Recipe::Paper, .epochs = 500}, 0,
                               {}, {.snapshotBytes = budget});
        VERIFY_AT_LEAST(run.fit->snapshots.size(), 5U);
        QVERIFY(run.fit->snapshots.size() * run.fit->model->bytes() <= budget);
        QCOMPARE(run.fit->snapshots.front().epoch, 0);
        QCOMPARE(run.fit->snapshots.back().epoch, 500);
    }

    void thinningKeepsSpikes() {
        History history{{Curve()}};
        for (int epoch = 0; epoch <= 5000; ++epoch)
            history.curves[0].add({epoch, {epoch == 1234 ? 9.0F : 1.0F, 0, 0}});
        QVERIFY(history.curves[0].points().size() <= 65);
        QVERIFY(std::ranges::any_of(summarise(history, 10),
                                    [](const ForestPoint& point) { return point.mean.total() == 9; }));
    }

    void decodingSaysWhenItHitsItsBudget() {
        const Run run = trainForest(sample("iris"), {});
        const Codec codec(run.forest->schema, {.depth = 40, .width = 8});
        NetworkSet networks = randomNetworks(codec, Random(1));
        networks[FeatureHead].weights[networks[FeatureHead].shape.b3()] = 100; // every node a split
        const DecodedTree decoded = decodeTree({networks}, codec);
        QVERIFY(decoded.hitBudget && decoded.tree.size() <= nodeBudget(codec.spec(), 1));
    }

    void halfTrainedNetworksDecodeAlikeOnEveryTarget() {
        const Run run = fitted(sample("diabetes"), {.depth = 8}, {.recipe = Recipe::Paper, .epochs = 5});
        const auto restore = qScopeGuard([] { siren::useSimdTarget({}); });
        for (const std::string& target : siren::simdTargets()) {
            siren::useSimdTarget(target);
            const Run again = withFit(run.forest, *run.fit, 1);
            QCOMPARE(exportBytes(again, {}), exportBytes(run, {}));
        }
    }

    void heavyLossWeightsDoNotUpsetAMetaModel() {
        const Run run = fitted(sample("wine"), {.trees = 4},
                               {.method = Method::Meta, .epochs = 300, .lossWeights = {1000, 1000, 1000}});
        QCOMPARE(evaluate(run).exact.trees, 4U);
    }

    void aDivergingMetaModelLowersItsRates() {
        Run run = fitted(sample("wine"), {.trees = 4}, {.method = Method::Meta, .epochs = 5});
        ImplicitForest wild = *run.fit->model;
        for (siren::Floats& rates : wild.meta->rates[ThresholdHead])
            std::ranges::fill(rates, 1e9F);
        Fit fit = *run.fit;
        fit.model = std::make_shared<const ImplicitForest>(wild);
        run.fit = std::make_shared<const Fit>(fit);
        run = fitRun(run, {.method = Method::Meta, .epochs = 100}, 0, {}, {.resume = true});
        QVERIFY(std::ranges::all_of(run.fit->history.curves[0].points(),
                                    [](const LossPoint& point) { return std::isfinite(point.total()); }));
        QVERIFY(run.fit->model->meta->rates[ThresholdHead][0][0] < 1e6F && std::isfinite(run.fit->loss));
    }

    void oneInnerRateStaysOneAndIsLearned() {
        const Run run =
            fitted(sample("iris"), {.trees = 3},
                   {.method = Method::Meta, .recipe = Recipe::Paper, .epochs = 100, .rates = Rates::Scalar});
        const auto& rates = run.fit->model->meta->rates;
        QCOMPARE(rates[FeatureHead].size(), 1U);
        QCOMPARE(rates[FeatureHead][0][0], rates[LeafHead][0][3]);
        const std::vector<RatePoint>& history = run.fit->history.rates;
        VERIFY_CLOSE(history.front().inner, 1e-3, 1e-6);
        VERIFY_CLOSE(history.front().outer, 1e-5, 1e-9);
        QVERIFY(history.back().inner > 1.02 * history.front().inner && history.back().outer != history.front().outer);
    }

    void sharedGradientsMatchFiniteDifferences() {
        const Run run = fitted(sample("iris"), {.trees = 2},
                               {.method = Method::Shared, .recipe = Recipe::Paper, .epochs = 1, .width = 5});
        const SharedModel& model = *run.fit->model->shared;
        const Codec codec = run.fit->model->codec(run.forest->schema);
        const PageTask task = PageTask::of(run.forest->trees[0], 1, codec, {1, 1, 1}).front();
        for (const Head head : heads) {
            const siren::Shape shape = model.networks[head].shape;
            siren::Floats parameters = model.networks[head].weights;
            parameters.insert(parameters.end(), model.modulations[head].begin(), model.modulations[head].end());
            siren::Floats code(model.codes[0]->begin(), model.codes[0]->end());

            SharedPass pass(head, shape);
            PassBuffers buffers;
            siren::Floats byParameters(parameters.size());
            siren::Floats byCode(code.size());
            pass.begin(parameters);
            pass.add(task, code, buffers, byCode.data());
            pass.finish(byParameters, 1);

            const auto loss = [&] { // in double, from the definition
                siren::Doubles weights(parameters.data(), parameters.data() + shape.size());
                for (std::size_t at = 0; at < parameters.size() - shape.size(); ++at)
                    weights[(at / shape.stride() % 2 == 0 ? shape.b1() : shape.b2()) + at % shape.stride()] +=
                        double{parameters[shape.size() + at]} * code[at / (2 * shape.stride())];
                return siren::reference::gradient(shape, weights, task.batch(head)).loss;
            };
            const auto slopeBy = [&](float& value) {
                const float centre = std::exchange(value, value + 1e-4F);
                const double high = value;
                const double above = loss();
                value = centre - 1e-4F;
                const double slope = (above - loss()) / (high - value);
                value = centre;
                return slope;
            };
            for (const std::size_t at : {std::size_t{1}, shape.b1(), shape.w2(), shape.b2() + 2, shape.w3(),
                                         shape.size() + 1, shape.size() + 7 * shape.stride() + 3})
                VERIFY_CLOSE(byParameters[at], slopeBy(parameters[at]), 2e-3 * std::abs(byParameters[at]) + 1e-4);
            for (const std::size_t at : {0, 31})
                VERIFY_CLOSE(byCode[at], slopeBy(code[at]), 2e-3 * std::abs(byCode[at]) + 1e-4);
        }
    }
};

const bool fittingRegistered = registerSuite<FittingTest>("fitting");

} // namespace indt::test

#include "fitting_test.moc"
