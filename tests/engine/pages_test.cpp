#include "support/fixtures.h"
#include "support/suite.h"

#include "data/limits.h"
#include "formats/export.h"
#include "tree/shares.h"
#include "views/overview.h"
#include "workflow/adapting.h"
#include "workflow/generating.h"

#include <numeric>

namespace indt::test {

/// Large trees, long lists and large forests.
class PagesTest : public QObject {
    Q_OBJECT

    static constexpr std::array methods{Method::Single, Method::Meta, Method::Shared};

    /// About a node for each row, and just enough for the method to need three pages or more.
    static Run largeFor(Method method) {
        return trainForest(dataFrom(mixedCsv(Task::Regression, method == Method::Meta ? 600 : 1'400)),
                           {.trees = method == Method::Shared ? 7 : 1, .depth = 0});
    }

    const Run large_ = largeFor(Method::Single);

    /// The meta-model gets few epochs, and leaves the more to the pages.
    static FitOptions briefly(Method method) {
        return {.method = method, .epochs = method == Method::Meta ? std::optional(120) : std::nullopt};
    }

    static std::string networksOf(const Run& run) { return exportBytes(run, {Format::Networks}); }

    static std::shared_ptr<const Dataset> thousandClasses() {
        Random random(3);
        std::string csv = "x,y,class\n";
        for (int row = 0; row < 2'000; ++row)
            csv += QString("%1,%2,c%3\n").arg(random.below(100)).arg(random.below(100)).arg(row % 1'000).toStdString();
        return dataFrom(csv, {"class"});
    }

private slots:
    void everyMethodHoldsLargeTreesExactly() {
        for (const Method method : methods) {
            const Run run = fitRun(largeFor(method), briefly(method));
            VERIFY_AT_LEAST(run.fit->model->pagesOf(0), 3U);
            QCOMPARE(run.fit->stopReason, StopReason::Exact);
            QVERIFY(sameForest(reopened(run).reconstruction->trees, run.forest->trees));
        }
    }

    void aNodeIsReadFromItsOwnPageAlone() {
        const Run run = fitRun(large_, {});
        const Codec codec = run.fit->model->codec(run.forest->schema);
        Pages pages = *run.fit->model->trees[0];
        siren::Network& values = pages[1][LeafHead];
        values.weights[values.shape.b3()] += 0.5F;
        const Tree decoded = decodeTree(pages, codec).tree;
        const Tree& original = run.forest->trees[0];
        QVERIFY(outlineOf(decoded) == outlineOf(original));
        std::size_t changed = 0;
        for (const Node& node : original.nodes())
            if (!sameContent(node, *decoded.find(node.index))) {
                QVERIFY(node.isLeaf() && Address{node.index}.page(pages.size()) == 1);
                ++changed;
            }
        VERIFY_CLOSE(static_cast<double>(changed * pages.size()) / static_cast<double>(original.leaves()), 1, 0.2);
    }

    void aGivenWidthAndThePaperRecipeKeepOnePage() {
        QCOMPARE(fitRun(large_, {.epochs = 1, .width = 16}).fit->model->pages(), 1U);
        const Run paper = fitRun(large_, {.recipe = Recipe::Paper, .epochs = 1});
        QCOMPARE(paper.fit->model->pages(), 1U);
        QCOMPARE(paper.fit->model->spec.width, 32U);
    }

    void aTreeThatFitsOnePageKeepsItsTensors() {
        const Run run = fitted(sample("iris"), {.trees = 2});
        const Tensors file = readSafetensors(networksOf(run));
        QCOMPARE(file.tensors.at("tree.2.feature.w1").shape, (TensorShape{32, 6}));
        QCOMPARE(file.tensors.size(), readSafetensors(exportBytes(run, {Format::Weights})).tensors.size());
    }

    void neitherThreadsNorWatchingChangeThePages() {
        for (const Method method : methods) {
            const FitOptions options{.method = method, .epochs = 14};
            const std::string alone = networksOf(fitRun(largeFor(method), options, 1));
            QVERIFY(networksOf(fitRun(largeFor(method), options, 3, {}, {.snapshotBytes = 1U << 26U})) == alone);
        }
    }

    void aThousandProbabilitiesComeBackToTheLastBit() {
        const Run forest = trainForest(thousandClasses(), {.trees = 2, .depth = 2, .vote = Vote::Soft});
        QCOMPARE(forest.forest->schema.classes.size(), 1'000U);
        for (const Method method : methods) {
            const Run run = reopened(fitRun(forest, briefly(method)));
            for (std::size_t tree = 0; tree < forest.forest->trees.size(); ++tree)
                QVERIFY(std::ranges::equal(forest.forest->trees[tree].nodes(), run.reconstruction->trees[tree].nodes(),
                                           {}, &Node::shares, &Node::shares));
            QCOMPARE(evaluate(run).agreement, 1.0);
        }
    }

    void oneStepOfProbabilityIsNotExact() {
        Node leaf;
        Node other;
        setShares(leaf, std::array{0.25, 0.75});
        setShares(other, std::array{0.25 + probabilityOf(1), 0.75});
        QCOMPARE(exactnessOf({Tree({leaf})}, {Tree({other})}).trees, 0U);
    }

    void classesWithoutProbabilityCostNothing() {
        const Run run = trainForest(dataFrom(mixedCsv(Task::Classification)), {.trees = 2, .vote = Vote::Soft});
        Schema schema = run.forest->schema;
        const std::size_t numbers = fitNetworks({run.forest->trees, schema}).model->parameters();
        schema.classes.resize(limits::classes);
        const Fit fit = fitNetworks({run.forest->trees, schema});
        QCOMPARE(fit.model->parameters(), numbers);
        QVERIFY(sameForest(decodeForest(*fit.model, schema, 1).trees, run.forest->trees));
    }

    void gridsTooFineForFloatsComeBack() {
        Schema schema{.features = {{.cuts = std::vector<double>(1'000'000)}}, .task = Task::Regression};
        std::iota(schema.features[0].cuts.begin(), schema.features[0].cuts.end(), 0);
        schema.leafLevels = schema.features[0].cuts;
        Random random(1);
        std::vector<Node> nodes;
        for (NodeIndex index = 1; index < 128; ++index) {
            nodes.push_back({index, index < 64 ? Test::atMost(0, 0) : Test()});
            setNumber(nodes.back(), static_cast<double>(random.below(1'000'000)), schema);
        }
        const Forest forest{Tree(nodes)};
        QVERIFY(sameForest(decodeForest(*fitNetworks({forest, schema}).model, schema, 1).trees, forest));
    }

    void whatAMetaModelLeavesWrongTrainsOnAndIsCounted() {
        const Run grown = trainForest(sample("wine"), {.trees = 12});
        const Run hasty = fitRun(grown, {.method = Method::Meta, .epochs = 60, .steps = 1, .learningRate = 1e-9});
        QCOMPARE(evaluate(hasty).exact.trees, 12U);
        VERIFY_AT_LEAST(hasty.fit->pagesTrainedOn, 1U);
        QVERIFY(hasty.fit->pagesTrainedOn <= 12 - hasty.fit->beforeSolve.trees);
        QCOMPARE(reopened(hasty).fit->pagesTrainedOn, hasty.fit->pagesTrainedOn);
        QCOMPARE(fitted(sample("iris"), {.trees = 3}, {Method::Meta}).fit->pagesTrainedOn, 0U);
    }

    void aMetaModelAdaptsToNewPagedTrees() {
        const Run run = fitted(thousandClasses(), {.trees = 3, .depth = 1, .sampleFraction = 0.05, .vote = Vote::Soft},
                               briefly(Method::Meta));
        VERIFY_AT_LEAST(run.fit->model->pagesOf(0), 2U);
        QCOMPARE(adaptToNewTrees(run, {.trees = 3, .seed = 1}).meta.afterSolve.trees, 3U);
    }

    void aSharedModelGeneratesFromPagedCodes() {
        const Generation made =
            generateForest(fitRun(largeFor(Method::Shared), {Method::Shared}), {.trees = 2, .candidates = 4});
        QCOMPARE(made.novelTrees, 2U);
        VERIFY_AT_LEAST(made.generated.meanTree, 0.5 * made.original.meanTree);
    }

    void aFitStoppedBeforeItsLastTreesSavesAndGoesOn() {
        const Run forest = trainForest(sample("iris"), {.trees = 24, .depth = 1});
        const FitOptions wide{.width = 512}; // so that few trees fill a wave
        std::stop_source stop;
        const Run stopped = reopened(
            fitRun(forest, wide, 0, {stop.get_token(), [&](std::string_view, double) { stop.request_stop(); }}));
        QCOMPARE(stopped.fit->stopReason, StopReason::Stopped);
        QCOMPARE(stopped.fit->model->pagesOf(23), 0U);
        QCOMPARE(stopped.reconstruction->trees[23].size(), 1U);
        QCOMPARE(reconstructionPair(lastMoment(stopped), 23).titles[Reconstructed], "Not fitted yet");
        QCOMPARE(evaluate(fitRun(stopped, wide, 0, {}, {.resume = true})).exact.trees, 24U);
    }

    void progressFollowsTheWorkLeft() {
        std::vector<double> reports;
        fitRun(large_, {}, 1, {.progress = [&](std::string_view phase, double fraction) {
                   if (phase == "Fitting networks")
                       reports.push_back(fraction);
               }});
        QVERIFY(std::ranges::is_sorted(reports));
        VERIFY_CLOSE(reports[reports.size() / 2], 0.5, 0.2); // a report for each page's each epoch
        VERIFY_CLOSE(reports.back(), 1, 1e-6);
    }

    void aForestPastTheLimitIsRefusedAtItsFirstTree() {
        std::string csv = "x,y,value\n";
        for (int row = 0; row < 260 * 260; ++row)
            csv += QString("%1,%2,%3\n").arg(row % 260).arg(row / 260).arg(row + 0.5 * (row % 7)).toStdString();
        int begun = 0;
        const JobControl control{
            .progress = [&](std::string_view phase, double) { begun += phase == "Growing trees"; }};
        const ForestOptions options{.trees = 50, .depth = 0, .testFraction = 0, .bootstrap = false};
        VERIFY_CONTAINS(errorOf([&] { trainForestToFit(dataFrom(csv), options, {}, 1, control); }), "at most 131,072");
        QCOMPARE(begun, 1);
    }
};

const bool pagesRegistered = registerSuite<PagesTest>("pages");

} // namespace indt::test

#include "pages_test.moc"
