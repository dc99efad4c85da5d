#include "support/fixtures.h"
#include "support/suite.h"

#include "base/text.h"
#include "formats/run_file.h"
#include "splitting/row_splitter.h"
#include "tree/wording.h"

#include <set>

namespace indt::test {

class GrowthTest : public QObject {
    Q_OBJECT

    static constexpr ForestOptions oneGreedyTree{
        .trees = 1, .testFraction = 0, .columnsPerSplit = {ColumnsPerSplit::Rule::All}, .bootstrap = false};

    static Node rootOf(const std::string& csv, const ReadingOptions& reading = {},
                       Criterion criterion = Criterion::Gini) {
        ForestOptions options = oneGreedyTree;
        options.criterion = criterion;
        return trainForest(dataFrom(csv, reading), options).forest->trees[0].nodes()[0];
    }

    static std::size_t nodesWith(const ForestOptions& options, const std::string& name = "breast_cancer") {
        return nodeCount(trainForest(sample(name), options).forest->trees);
    }

private slots:
    void diceGainsAreThoseWorkedByHand() {
        const std::string dice = "D1,D2,Q\n0,0,0\n0,1,1\n0,2,2\n1,0,1\n1,1,2\n1,2,3\n";
        const Node best = rootOf(dice, {}, Criterion::Entropy);
        QCOMPARE(best.test.feature(), 1);
        VERIFY_CLOSE(best.gain, 0.585, 5e-4);
        VERIFY_CLOSE(rootOf(dice, {.ignore = {"D2"}}, Criterion::Entropy).gain, 1.0 / 3, 1e-12);
        VERIFY_CLOSE(rootOf(dice, {.ignore = {"D2"}}).gain, 26.0 / 36 - 2.0 / 3, 1e-12);
        VERIFY_CLOSE(rootOf(dice, {.ignore = {"D2"}, .task = Task::Regression}).gain, 0.25, 1e-12);
    }

    void aNodeCoversTheDrawsThatReachIt() {
        const Run run = trainForest(sample("iris"), {.prune = true});
        saveRun(run, scratchFile("covers.indt"));
        const Run opened = openRun(scratchFile("covers.indt"));
        for (const Tree& tree : opened.forest->trees) {
            QCOMPARE(tree.nodes().front().cover, 120.0);
            for (const Node& node : tree.nodes())
                QVERIFY(node.isLeaf()
                            ? node.cover >= 1
                            : node.cover == tree.nodes()[node.left].cover + tree.nodes()[node.left + 1].cover);
        }
    }

    void splitsOnACategory() {
        const Run run = trainForest(
            dataFrom("colour,y\nblue,no\nred,yes\ngreen,no\nred,yes\nblue,no\n", {.header = true}), oneGreedyTree);
        QCOMPARE(describeNode(run.forest->schema, run.forest->trees[0].nodes()[0]), "colour is red");
    }

    void missingValuesTakeTheBetterSide() {
        const std::string present = "x,y\n1,a\n2,a\n8,b\n9,b\n";
        QVERIFY(rootOf(present + "?,a\n?,a\n").test.missingLeft());
        QVERIFY(!rootOf(present + "?,b\n?,b\n").test.missingLeft());
        QCOMPARE(rootOf(present + "?,a\n").test.threshold(), 5.0);
        QCOMPARE(rootOf("x,y\n1,a\n2,a\n?,b\n").test, Test::isPresent(0));
    }

    void theHeldOutRowsKeepEachClassShare() {
        const auto data = sample("iris");
        std::array<int, 3> counts{};
        for (const Row row : RowSplitter(*data, SplitRule::Auto).holdOut(0.2, 3).heldOut)
            ++counts[static_cast<std::size_t>((*data->target)[row])];
        QCOMPARE(counts, (std::array{10, 10, 10}));
        QVERIFY(RowSplitter(*data, SplitRule::Auto).holdOut(0.2, 3).heldOut !=
                RowSplitter(*data, SplitRule::Auto).holdOut(0.2, 4).heldOut);

        // Shares of 0.5, 0.7 and 0.8 rows: the two largest remainders get the two rows.
        std::string csv = "x,y\n";
        for (const char label : std::string("aaaaabbbbbbbcccccccc"))
            csv += std::string("1,") + label + "\n";
        const Rows heldOut = RowSplitter(*dataFrom(csv), SplitRule::Auto).holdOut(0.1, 0).heldOut;
        QVERIFY(heldOut.size() == 2 && heldOut[0] >= 5 && heldOut[1] >= 12);
    }

    void heldOutRowsSteerNothing() {
        const ForestOptions options{.prune = true, .pca = true};
        const auto data = dataFrom(mixedCsv(Task::Regression));
        const Run run = trainForest(data, options);
        QVERIFY(sameForest(run.forest->trees, trainForest(withOtherHeldOutRows(*run.forest), options).forest->trees));
    }

    void threadsChangeNothing() {
        const auto data = dataFrom(mixedCsv(Task::Classification));
        QVERIFY(sameForest(trainForest(data, {}, 1).forest->trees, trainForest(data, {}, 5).forest->trees));
        QVERIFY(!sameForest(trainForest(data, {}).forest->trees, trainForest(data, {.seed = 1}).forest->trees));
    }

    void depthAndLeafSizeBoundTheTrees() {
        QCOMPARE(depthOf(trainForest(sample("breast_cancer"), {.depth = 3}).forest->trees), 3);
        const Run run =
            trainForest(sample("breast_cancer"), {.trees = 1, .depth = 0, .minLeaf = 25, .bootstrap = false});
        const Tree& tree = run.forest->trees[0];
        QVERIFY(tree.size() > 3);
        for (const NodePair& node : compareTrees(tree, tree, run.forest->labelled(run.forest->split.training)).nodes)
            VERIFY_AT_LEAST(node.counts[Original].rows, 25U);
    }

    void growthStopsAtDepth62() {
        std::string csv = "x,y\n";
        for (int row = 0; row < 200; ++row)
            csv += std::to_string(row) + (row % 2 == 0 ? ",a\n" : ",b\n");
        ForestOptions options = oneGreedyTree;
        options.depth = 0;
        const Run run = fitted(dataFrom(csv), options);
        QCOMPARE(depthOf(run.forest->trees), 62);
        QCOMPARE(evaluate(run).exact.trees, 1U);
    }

    void randomnessComesFromRowsAndColumns() {
        const auto rootsWith = [](ColumnsPerSplit columns, bool bootstrap) {
            std::set<std::pair<int, double>> roots;
            const Run run = trainForest(sample("breast_cancer"), {.columnsPerSplit = columns, .bootstrap = bootstrap});
            for (const Tree& tree : run.forest->trees)
                roots.emplace(tree.nodes()[0].test.feature(), tree.nodes()[0].test.cut());
            return roots.size();
        };
        QCOMPARE(rootsWith({ColumnsPerSplit::Rule::All}, false), 1U);
        VERIFY_AT_LEAST(rootsWith({ColumnsPerSplit::Rule::All}, true), 2U);
        VERIFY_AT_LEAST(rootsWith({ColumnsPerSplit::Rule::Fixed, 1}, false), 6U);
    }

    void smallerSamplesAndPruningShrinkTrees() {
        const std::size_t full = nodesWith({.depth = 0});
        QVERIFY(2 * nodesWith({.depth = 0, .sampleFraction = 0.2}) < full);
        QVERIFY(3 * nodesWith({.depth = 0, .prune = true}) < 2 * full);
        QVERIFY(3 * nodesWith({.depth = 0, .bootstrap = false, .prune = true}) <
                2 * nodesWith({.depth = 0, .bootstrap = false}));
    }

    void rotationShrinksADiagonalBoundary() {
        ForestOptions options = oneGreedyTree;
        options.depth = 0;
        VERIFY_AT_LEAST(nodesWith(options, "diagonal"), 25U);
        options.pca = true;
        QCOMPARE(nodesWith(options, "diagonal"), 3U);
    }

    void balancedWeightsFindTheRareClass() {
        std::string csv = "x,y\n";
        for (int row = 0; row < 1000; ++row)
            csv += std::to_string(row % 10) + (row % 10 == 9 && row % 30 == 9 ? ",rare\n" : ",common\n");
        QCOMPARE(evaluate(trainForest(dataFrom(csv), {})).original.balancedAccuracy, 0.5);
        VERIFY_AT_LEAST(evaluate(trainForest(dataFrom(csv), {.balanceClasses = true})).original.balancedAccuracy, 0.9);
    }
};

const bool growthRegistered = registerSuite<GrowthTest>("growth");

} // namespace indt::test

#include "growth_test.moc"
