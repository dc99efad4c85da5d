#include "support/fixtures.h"
#include "support/suite.h"

#include "fitting/adaptation.h"
#include "formats/run_file.h"
#include "implicit/coordinates.h"
#include "siren/reference.h"
#include "workflow/adapting.h"
#include "workflow/fit_advice.h"
#include "workflow/more_trees.h"

namespace indt::test {

/// The things to vary in a fit.
class VariantsTest : public QObject {
    Q_OBJECT

    using Point = std::complex<double>;
    static constexpr std::array allCoordinates{Coordinates::Binary, Coordinates::Path, Coordinates::Index,
                                               Coordinates::Poincare, Coordinates::Hyperbolic};

    static Point moved(Point z, Point centre) { return (z - centre) / (1.0 - std::conj(centre) * z); }

    static siren::Floats firstWeightsOf(const Run& run) {
        return run.fit->model->networksOf(0)->front()[FeatureHead].weights;
    }

    /// One plain network with all three outputs in a row, and where each of its weights is kept among the three.
    struct Joint {
        siren::Shape shape;
        siren::Doubles weights;
        std::vector<std::tuple<std::size_t, Head, std::size_t>> places;
        PerHead<std::size_t> firstOutput{};
    };

    static Joint jointOf(const NetworkSet& networks) {
        Joint joint{networks[FeatureHead].shape};
        joint.shape.outputs = 0;
        for (const Head head : heads)
            joint.firstOutput[head] =
                std::exchange(joint.shape.outputs, joint.shape.outputs + networks[head].shape.outputs);
        joint.weights.resize(joint.shape.size());
        for (const Head head : heads)
            for (std::size_t array = 0; array < 6; ++array) {
                const siren::Block own = networks[head].shape.blocks()[array];
                const std::size_t offset = array < 4 ? 0 : joint.firstOutput[head];
                for (std::size_t entry = 0; entry < own.rows * own.columns; ++entry) {
                    const std::size_t row = entry / own.columns;
                    const std::size_t at = joint.shape.blocks()[array].at(offset + row, entry % own.columns);
                    joint.places.emplace_back(at, head, own.at(row, entry % own.columns));
                    joint.weights[at] = networks[head].weights[own.at(row, entry % own.columns)];
                }
            }
        return joint;
    }

    static double lossOf(const Joint& joint, const PageTask& task, const Codec& codec, const PerHead<double>& weights) {
        double loss = 0;
        for (const Head head : heads) {
            const siren::Batch& batch = task.batch(head);
            const siren::Doubles all = siren::reference::forward(joint.shape, joint.weights, batch.inputs);
            for (std::size_t sample = 0; sample < batch.count; ++sample) {
                const auto own = std::span(all).subspan(sample * joint.shape.outputs + joint.firstOutput[head],
                                                        codec.shape(head).outputs);
                double odds = 0;
                for (const double logit : own)
                    odds += std::exp(logit);
                const double one = batch.labels.empty() ? std::pow(own[0] - batch.targets[sample], 2)
                                                        : std::log(odds) - own[batch.labels[sample]];
                loss += weights[head] * one / static_cast<double>(batch.count);
            }
        }
        return loss;
    }

private slots:
    void coordinatesAreAsDefined() {
        QCOMPARE(coordinateText(Coordinates::Path, 1, 3), "000");
        QCOMPARE(coordinateText(Coordinates::Path, 6, 3), "+−0");
        QCOMPARE(coordinateText(Coordinates::Index, 1, 2), "−1.000");
        QCOMPARE(coordinateText(Coordinates::Index, 6, 2), "0.667");
        QCOMPARE(coordinateText(Coordinates::Hyperbolic, 2, 2), "−1.200, 0.000");

        const double reach = std::tanh(0.6);
        std::vector<Point> sarkar{0, 0, -reach, reach}; // by index, built step by step as Sarkar does
        for (NodeIndex index = 4; index < 1'024; ++index) {
            const Point parent = sarkar[index / 2];
            const double turn = (index % 2 == 0 ? 2 : -2) * std::numbers::pi / 3;
            sarkar.push_back(moved(std::polar(reach, std::arg(moved(sarkar[index / 4], parent)) + turn), -parent));
            const HyperbolicPlace place(index);
            const Point wanted = sarkar.back();
            VERIFY_CLOSE(std::abs(place.inDisk() - wanted), 0, 1e-9);
            VERIFY_CLOSE(std::abs(place.unrolled() - std::polar(2 * std::atanh(std::abs(wanted)), std::arg(wanted))), 0,
                         1e-7);
            VERIFY_CLOSE(
                std::abs(place.seenFrom(HyperbolicPlace(5)).inDisk() - moved(wanted, HyperbolicPlace(5).inDisk())), 0,
                1e-9);
        }
        const double deepest = std::abs(HyperbolicPlace(0x5555555555555555U).unrolled());
        QVERIFY(deepest > 50 && deepest < 62 * 1.2);
    }

    void oneNetworksGradientMatchesFiniteDifferences() {
        constexpr PerHead<double> lossWeights{0.5, 3, 1.5};
        for (const Task kind : {Task::Classification, Task::Regression})
            for (const Coordinates coordinates : allCoordinates) {
                const Run run = trainForest(dataFrom(mixedCsv(kind, 60)), {.trees = 1, .depth = 3});
                const Codec codec(
                    run.forest->schema,
                    {.depth = 3, .width = 4, .omega = 7, .coordinates = coordinates, .networks = Networks::One});
                const PageTask task = PageTask::of(run.forest->trees[0], 1, codec, lossWeights).front();
                const NetworkSet networks = randomNetworks(codec, Random(1));
                PassBuffers buffers;
                PerHead<siren::Floats> gradients = zerosLike(networks);
                Joint joint = jointOf(networks);
                const auto losses = task.assess(networks, buffers, &gradients).loss;
                const double loss = double{losses[FeatureHead]} + losses[ThresholdHead] + losses[LeafHead];
                VERIFY_CLOSE(loss, lossOf(joint, task, codec, lossWeights), 1e-4);
                for (const auto& [at, head, own] : joint.places) {
                    constexpr double step = 1e-6;
                    const double centre = std::exchange(joint.weights[at], joint.weights[at] + step);
                    const double above = lossOf(joint, task, codec, lossWeights);
                    joint.weights[at] = centre - step;
                    const double slope = (above - lossOf(joint, task, codec, lossWeights)) / (2 * step);
                    joint.weights[at] = centre;
                    VERIFY_CLOSE(gradients[head][own], slope, 1e-4 * (1 + std::abs(slope)));
                }
            }
    }

    void oneNetworkStaysOneAndBecomesExact() {
        for (const Task kind : {Task::Classification, Task::Regression}) {
            const Run run = fitted(dataFrom(mixedCsv(kind)), {.trees = 2, .depth = 8, .vote = Vote::Soft},
                                   {.networks = Networks::One});
            QCOMPARE(evaluate(run).exact.trees, 2U);
            const std::size_t hidden = run.fit->model->networksOf(0)->front()[FeatureHead].shape.w3();
            for (const NetworkSet& page : *run.fit->model->trees[0])
                for (const Head head : {ThresholdHead, LeafHead})
                    QVERIFY(std::equal(page[head].weights.data(), &page[head].weights[hidden],
                                       page[FeatureHead].weights.data()));
        }
        // Iris at depth 2: 3 inputs, and 5 + 1 + 3 outputs.
        QCOMPARE(fitted(sample("iris"), {.trees = 1, .depth = 2}, {.networks = Networks::One}).fit->model->parameters(),
                 4U * 32 + 33 * 32 + 33 * 9);
    }

    void everyCoordinateSystemServesEveryMethodAndIsSaved() {
        const Run grown = trainForest(dataFrom(mixedCsv(Task::Classification, 100)), {.trees = 2, .depth = 3});
        for (const Coordinates coordinates : allCoordinates)
            for (const Method method : {Method::Single, Method::Meta, Method::Shared}) {
                const FitOptions options{
                    .method = method, .epochs = 150, .coordinates = coordinates, .omega = 25, .seed = 3};
                const Run run = fitRun(grown, options);
                const Run opened = runOf(tensorsOf(run));
                QVERIFY(opened.fit->options == options && opened.fit->model->spec == run.fit->model->spec);
                QVERIFY(sameForest(opened.reconstruction->trees, grown.forest->trees));
            }
    }

    void theSamplesAreExactInThreeSystems() {
        for (const char* name : {"breast_cancer", "diabetes"}) {
            const Run grown = trainForest(sample(name), {});
            for (const Coordinates coordinates : {Coordinates::Binary, Coordinates::Path, Coordinates::Hyperbolic})
                QCOMPARE(evaluate(fitRun(grown, {.coordinates = coordinates})).exact.trees, 10U);
        }
    }

    void sharedCoordinatesAreFoundBeforeTheFit() {
        TrainedForest forest = *trainForest(sample("iris"), {.trees = 1}).forest;
        const auto adviceAtDepth = [&](int depth, Coordinates coordinates) {
            std::vector<Node> nodes;
            NodeIndex index = 1;
            for (int level = 0; level < depth; ++level) { // a zigzag, which leads straight to the rim
                nodes.push_back({index, Test::atMost(0, forest.schema.features[0].cuts[level % 9])});
                index = 2 * index + level % 2;
                nodes.push_back({.index = index ^ 1U, .value = static_cast<double>(level % 3)});
            }
            nodes.push_back({index});
            forest.trees = {Tree(nodes)};
            return QString::fromStdString(onSharedCoordinates(forest, {.coordinates = coordinates}).withFlags());
        };
        for (const Coordinates coordinates : allCoordinates)
            QCOMPARE(adviceAtDepth(10, coordinates), "");
        VERIFY_CONTAINS(adviceAtDepth(30, Coordinates::Poincare), "cannot be exact");
        VERIFY_CONTAINS(adviceAtDepth(30, Coordinates::Index), "cannot be exact");
        QCOMPARE(adviceAtDepth(30, Coordinates::Path), "");
    }

    void theRateIsAdamsFirstStepAndTheSeedIsTheNetworksAlone() {
        const Run grown = trainForest(sample("iris"), {.trees = 1, .seed = 5});
        const auto weightsAfter = [&](int epochs, std::optional<double> rate, std::optional<std::uint64_t> seed) {
            return firstWeightsOf(
                fitRun(grown, {.recipe = Recipe::Paper, .epochs = epochs, .learningRate = rate, .seed = seed}));
        };
        const std::size_t bias = fitRun(grown, {}).fit->model->networksOf(0)->front()[FeatureHead].shape.b3();
        VERIFY_CLOSE(std::abs(weightsAfter(1, 0.02, {})[bias] - weightsAfter(0, {}, {})[bias]), 0.02, 1e-4);
        QVERIFY(weightsAfter(0, {}, 5) == weightsAfter(0, {}, {}));
        QVERIFY(weightsAfter(0, {}, 6) != weightsAfter(0, {}, {}));
    }

    void lossWeightsMoveOnlyOneNetwork() {
        const Run grown = trainForest(sample("wine"), {.trees = 1});
        for (const Networks networks : {Networks::Three, Networks::One}) {
            FitOptions options{.recipe = Recipe::Paper, .epochs = 30, .networks = networks};
            const auto featureLoss = [&] {
                return fitRun(grown, options).fit->history.curves[0].points().back().loss[FeatureHead];
            };
            const float even = featureLoss();
            options.lossWeights = {1, 100, 1};
            QCOMPARE(std::abs(featureLoss() / even - 1) < 0.01, networks == Networks::Three);
            QCOMPARE(onLossWeights(options).empty(), networks == Networks::One);
        }
    }

    void theRandomStartIsTheRealFitter() {
        const Run grown = trainForest(dataFrom(mixedCsv(Task::Classification)), {.trees = 1, .depth = 12});
        for (const Recipe recipe : {Recipe::Exact, Recipe::Paper}) {
            const Fit fit = fitNetworks({.forest = grown.forest->trees,
                                         .schema = grown.forest->schema,
                                         .options = {.recipe = recipe, .epochs = 3, .width = 48},
                                         .solve = false});
            const Codec codec = fit.model->codec(grown.forest->schema);
            PassBuffers buffers;
            const NetworkSet networks =
                adaptFromScratch(randomNetworks(codec, Random(0, Stream::Weights)),
                                 PageTask::of(grown.forest->trees[0], 1, codec, {1, 1, 1})[0], 3, buffers);
            for (const Head head : heads)
                QVERIFY(networks[head].weights == fit.model->networksOf(0)->front()[head].weights);
        }
    }

    void newTreesAreNoneOfTheExtraOnes() {
        const Run grown = trainForest(sample("iris"), {.trees = 2, .depth = 2});
        const Forest extra = growExtraTrees(*grown.forest, 100, 0, {});
        const auto amongExtra = [&](const Tree& tree) {
            return std::ranges::any_of(extra, [&](const Tree& known) { return sameTree(tree, known); });
        };
        QVERIFY(std::ranges::any_of(growUnseenTrees(*grown.forest, 0, 20, 1, 0, {}), amongExtra));
        QVERIFY(std::ranges::none_of(growUnseenTrees(*grown.forest, 100, 20, 1, 0, {}), amongExtra));
    }

    /// Each column has hundreds of cuts, which the steps must meet without the solve.
    void extraTreesLetThreeStepsReachNewTrees() {
        const Run run =
            fitted(sample("breast_cancer"), {.depth = 3}, {.method = Method::Meta, .epochs = 1'200, .extraTrees = 400});
        QCOMPARE(evaluate(run).exact.trees, 10U);
        const Adaptation found = adaptToNewTrees(run, {.trees = 40});
        VERIFY_AT_LEAST(100 * found.meta.beforeSolve.nodes / nodeCount(found.trees), 85U);
    }

    void alphaMamlDoesNotStayDiverged() {
        const Run run = fitted(sample("diagonal"), {.trees = 3, .depth = 4},
                               {.method = Method::Meta, .recipe = Recipe::Paper, .epochs = 400, .learningRate = 1e-3});
        float lowest = 1e9;
        int epochsFarAbove = 0;
        for (const LossPoint& point : run.fit->history.curves[0].points()) {
            lowest = std::min(lowest, point.total());
            epochsFarAbove = point.total() > 20 * lowest ? epochsFarAbove + 1 : 0;
            VERIFY_AT_LEAST(20, epochsFarAbove);
        }
        QVERIFY(!run.fit->history.rollbacks.empty());
        QCOMPARE(runOf(tensorsOf(run)).fit->history.rollbacks, run.fit->history.rollbacks);
    }
};

const bool variantsRegistered = registerSuite<VariantsTest>("variants");

} // namespace indt::test

#include "variants_test.moc"
