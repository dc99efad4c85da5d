#include "support/fixtures.h"
#include "support/suite.h"

#include "tree/prediction.h"
#include "views/overview.h"

namespace indt::test {

class ComparisonTest : public QObject {
    Q_OBJECT

    const Run run_ = trainForest(dataFrom("x,z,y\n1,0,a\n2,0,a\n3,1,a\n4,0,b\n5,1,b\n6,1,b\n"), {.testFraction = 0});

    static Node leaf(NodeIndex index, double label) { return {.index = index, .value = label}; }
    static Tree stump(int feature, double cut, double left = 0) {
        return Tree({{1, Test::atMost(feature, cut)}, leaf(2, left), leaf(3, 1)});
    }

    std::shared_ptr<const TreePair> beside(const Tree& other) const {
        return std::make_shared<const TreePair>(
            measured({{run_.forest}, PairKind::Reconstruction, {stump(0, 3), other}}, RowScope::All));
    }

    bool finds(const Tree& other, NodeIndex index, NodeStatus status, std::size_t rerouted) const {
        const NodePair node = *beside(other)->comparison.find(index);
        return node.status == status && node.rerouted == rerouted;
    }

private slots:
    void aLargeTreesThumbnailIsSmallAndKeepsItsWorstError() {
        std::vector<Node> nodes;
        for (NodeIndex index = 1; index < 1U << 14U; ++index)
            nodes.push_back({index, depthOf(index) < 13 ? Test::atMost(0, 0) : Test()});
        std::vector<NodeError> errors(nodes.size(), {NodeStatus::Moved});
        errors[errors.size() - 3] = {NodeStatus::Rerouting, 7};
        const Thumbnail thumbnail = thumbnailOf(Tree(nodes), errors);
        QVERIFY(thumbnail.edges.size() + thumbnail.marks.size() < 1'200);
        QCOMPARE(std::ranges::max(thumbnail.edges, {}, [](const auto& edge) { return edge.to.y; }).to.y, 1.0F);
        const auto worst = std::ranges::max(thumbnail.marks, {}, [](const auto& mark) { return mark.error.rerouted; });
        QCOMPARE(worst.error.rerouted, 7U);
        QCOMPARE(std::pair(worst.point.x, worst.point.y), std::pair(1 - 2.5F / 8'192, 1.0F));
    }

    void givesEachNodeItsStatus() {
        QVERIFY(finds(stump(0, 3), 1, NodeStatus::Exact, 0));
        QVERIFY(finds(stump(0, 3.9), 1, NodeStatus::Moved, 0));
        QVERIFY(finds(stump(0, 2.999), 1, NodeStatus::Rerouting, 1)); // the row equal to the threshold went left
        QVERIFY(finds(stump(1, 0.5), 1, NodeStatus::WrongFeature, 2));
        QVERIFY(finds(stump(0, 3, 1), 2, NodeStatus::WrongClass, 3));
        QVERIFY(finds(Tree(), 3, NodeStatus::Missing, 0));
        QVERIFY(finds(Tree({{1, Test::atMost(0, 3)}, {2, Test::atMost(0, 1)}, leaf(3, 1), leaf(4, 0), leaf(5, 0)}), 5,
                      NodeStatus::Extra, 0));
    }

    void showsTheRowsBetweenTheThresholds() {
        const auto pair = beside(stump(0, 5));
        QCOMPARE(detailsOf(pair, 1).histogram.between, 2U);
        QCOMPARE(detailsOf(pair, 3).path, std::vector<std::string>{"x > 3"});
        QCOMPARE(reroutedRows(*pair).rows, (Rows{3, 4}));
        QVERIFY(pathOf(*pair, pair->moment.forest->features, 3).parting == 1U &&
                !pathOf(*pair, pair->moment.forest->features, 2).parting);
    }

    void countsAddUp() {
        const Run run = fitted(dataFrom(mixedCsv(Task::Classification)), {}, {.epochs = 6});
        const Overview overview = overviewOf(lastMoment(run), RowScope::Training);
        QVERIFY(overview.trees[overview.worstFirst.front()].reroutedRows >
                overview.trees[overview.worstFirst.back()].reroutedRows);
        for (std::size_t tree = 0; tree < overview.trees.size(); ++tree) {
            const TreePair pair = measured(reconstructionPair(lastMoment(run), tree), RowScope::Training);
            const std::vector<NodePair>& nodes = pair.comparison.nodes;
            QCOMPARE(reroutedRows(pair).rows.size(), overview.trees[tree].reroutedRows);
            for (const Side side : sides) {
                QCOMPARE(nodes[0].counts[side].rows, 240U);
                for (const NodePair& node : nodes)
                    if (const Node* own = pair.nodeOf(node, side); own != nullptr && !own->isLeaf())
                        QCOMPARE(nodes[node.left].counts[side].rows + nodes[node.left + 1].counts[side].rows,
                                 node.counts[side].rows);
            }
        }
    }

    void scoresAndVotesAsWorkedByHand() {
        const Rows rows = allRows(6);
        const Scores scores = score(Forest{stump(0, 1), stump(0, 4)}, run_.forest->labelled(rows));
        QCOMPARE(scores.predictions, (std::vector<double>{0, 0, 0, 0, 1, 1})); // ties go to the first class
        QCOMPARE(scores.confusion, (std::vector<double>{3, 0, 1, 2}));
        QCOMPARE(scores.forest, 5.0 / 6);
        QCOMPARE(scores.meanTree, 9.0 / 12);
        QCOMPARE(columnImportance({stump(0, 3)}, run_.forest->labelled(rows)), (std::vector<double>{1, 0}));
    }

    void rSquaredIsUndefinedOnEqualTargets() {
        const Schema schema{.task = Task::Regression};
        for (const double target : {0.1, 1.0 / 3, 7.0, 1e9 + 0.1}) // the mean of most misses them by rounding
            for (std::size_t rows = 1; rows < 20; ++rows) {
                const std::vector<double> truth(rows, target);
                QVERIFY(std::isnan(scoreOf(std::vector<double>(rows, 1), {schema, {}, truth, allRows(rows)}).forest));
            }
        const std::vector<double> truth{1, 2, 3};
        QCOMPARE(scoreOf({1, 2, 4}, {schema, {}, truth, allRows(3)}).forest, 0.5);
    }

    void importanceDoesNotDependOnTheTargetsOrigin() {
        const auto importanceFrom = [](double origin) {
            std::string csv = "a,b,y\n";
            for (int row = 0; row < 4000; ++row)
                csv += QString("%1,%2,%3\n")
                           .arg(row % 2)
                           .arg(row / 2 % 2)
                           .arg(origin + 0.5 * (row % 2) + 0.25 * (row / 2 % 2), 0, 'f', 2)
                           .toStdString();
            const Run run = trainForest(dataFrom(csv), {.trees = 1, .testFraction = 0});
            return columnImportance(run.forest->trees, run.forest->labelled(run.forest->split.training))[0];
        };
        for (const double origin : {0.0, 1.7e9, 1.7e12})
            VERIFY_CLOSE(importanceFrom(origin), 0.8, 1e-9); // the variances are as 4 to 1
    }

    void softVotesWeighProbabilities() {
        Schema schema = run_.forest->schema;
        const Tree unsure(std::vector<Node>{{.value = 0, .shares = {{0, 0.6}, {1, 0.4}}}});
        const Forest forest{unsure, unsure, Tree(std::vector<Node>{{.value = 1, .shares = {{1, 1}}}})};
        QCOMPARE(predict({forest, schema}, run_.forest->features, {0})[0], 0.0);
        schema.vote = Vote::Soft;
        QCOMPARE(predict({forest, schema}, run_.forest->features, {0})[0], 1.0);
    }
};

const bool comparisonRegistered = registerSuite<ComparisonTest>("comparison");

} // namespace indt::test

#include "comparison_test.moc"
