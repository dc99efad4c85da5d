#include "support/fixtures.h"
#include "support/suite.h"

#include "base/text.h"
#include "data/limits.h"
#include "induction/sharpening.h"
#include "tree/prediction.h"
#include "workflow/inducing.h"
#include "workflow/search_basis.h"

namespace indt::test {

/// Columns with more values than their grids have cuts.
class ThresholdsTest : public QObject {
    Q_OBJECT

    static constexpr ForestOptions stump{.trees = 1, .depth = 1, .testFraction = 0, .bootstrap = false};

    static std::vector<double> sortedAmounts(std::size_t count) {
        Random random(4);
        std::vector<double> amounts(count);
        for (double& amount : amounts)
            amount = std::exp(4 + 2 * random.normal());
        std::ranges::sort(amounts);
        return amounts;
    }

    static std::shared_ptr<const Dataset> dataOf(const std::vector<double>& values,
                                                 const std::function<std::string(std::size_t)>& targetOf,
                                                 const std::string& more = {}) {
        std::string csv = "x,y\n" + more;
        for (std::size_t row = 0; row < values.size(); ++row)
            csv += exactText(values[row]) + "," + targetOf(row) + "\n";
        return dataFrom(csv, {.keep = {"x"}});
    }

    static std::size_t wrongRows(const TrainedForest& forest, const Forest& trees) {
        const std::vector<double> answers = predict({trees, forest.schema}, forest.features, forest.split.training);
        std::size_t wrong = 0;
        for (std::size_t at = 0; at < answers.size(); ++at)
            wrong += answers[at] == (*forest.data->target)[forest.split.training[at]] ? 0 : 1;
        return wrong;
    }

    const std::vector<double> amounts_ = sortedAmounts(40'000);

private slots:
    void aStepIsFoundAtAnyRow() {
        for (const std::size_t border : {1, 2, 22, 777, 20'003, 39'001, 39'978, 39'999}) {
            const auto data = dataOf(amounts_, [&](std::size_t row) { return row < border ? "low" : "high"; });
            const Run run = fitted(data, stump);
            QVERIFY(run.forest->schema.features[0].cuts.size() <= limits::cuts);
            const double threshold = run.reconstruction->trees[0].nodes()[0].test.threshold();
            const double share = (threshold - amounts_[border - 1]) / (amounts_[border] - amounts_[border - 1]);
            VERIFY_CLOSE(share, 0.5, 0.126);
        }
    }

    void missingCellsTakeTheirSideBetweenCutsToo() {
        for (const std::string side : {"low", "high"}) {
            const auto data = dataOf(
                amounts_, [&](std::size_t row) { return row < 20'003 ? "low" : "high"; }, "?," + side + "\n");
            const Run run = trainForest(data, stump);
            QCOMPARE(wrongRows(*run.forest, run.forest->trees), 0U);
        }
    }

    void theFeesFirstSplitIsThatOfAnExactSplitter() {
        const double total = std::reduce(amounts_.begin(), amounts_.end());
        std::pair<double, std::size_t> best;
        double left = 0;
        for (std::size_t rows = 1; rows < amounts_.size(); ++rows) {
            left += amounts_[rows - 1];
            const double right = total - left;
            best = std::max(best, {left * left / static_cast<double>(rows) +
                                       right * right / static_cast<double>(amounts_.size() - rows),
                                   rows});
        }
        const Run run =
            trainForest(dataOf(amounts_, [&](std::size_t row) { return exactText(0.03 * amounts_[row]); }), stump);
        QCOMPARE(run.forest->trees[0].nodes()[1].cover, static_cast<double>(best.second));
    }

    void aWideGapHasItsCutInTheMiddle() {
        std::vector<double> values;
        for (int row = 0; row < 30'000; ++row)
            values.push_back(row < 12'345 ? row : 1e6 + row);
        const std::vector<double> cuts =
            prepareData(dataOf(values, [](std::size_t row) { return row % 2 == 0 ? "a" : "b"; }), stump)
                .schema.features[0]
                .cuts;
        QVERIFY(std::ranges::binary_search(cuts, (12'344 + 1'012'345) / 2.0));
    }

    void aBandWithinOneBinIsFound() {
        const auto data =
            dataOf(amounts_, [](std::size_t row) { return row >= 20'003 && row < 20'006 ? "in" : "out"; });
        const Run run = trainForest(data, {.trees = 1, .depth = 0, .testFraction = 0, .bootstrap = false});
        QCOMPARE(wrongRows(*run.forest, run.forest->trees), 0U);
        for (const Method method : {Method::Single, Method::Meta, Method::Shared})
            QVERIFY(sameForest(fitRun(run, {.method = method}).reconstruction->trees, run.forest->trees));
    }

    void aSmallTreeFindsAStepBetweenCuts() {
        for (const std::size_t border : {20'003, 39'978}) {
            const auto data = dataOf(amounts_, [&](std::size_t row) { return row < border ? "low" : "high"; });
            InductionOptions options;
            options.maxLeaves = 8;
            options.effort = 0.002;
            const Induction found = induceTree(prepareData(data, stump), {Goal::Target, options});
            QCOMPARE(found.trees.front().tree.leaves(), 2U);
            QCOMPARE(wrongRows(*found.basis, {found.trees.front().tree}), 0U);
        }
    }

    void sharpeningMovesAThresholdOffTheGrid() {
        const auto data = dataOf(amounts_, [&](std::size_t row) { return row < 20'003 ? "a" : "b"; });
        const TrainedForest forest = prepareData(data, stump);
        const PreparedProblem prepared(problemOf(forest, {}), {}, 1, {});
        const Tree rough(
            {{.index = 1, .test = Test::atMost(0, amounts_[19'990])}, {.index = 2}, {.index = 3, .value = 1}});
        QCOMPARE(wrongRows(forest, {rough}), 12U);
        QCOMPARE(wrongRows(forest, {sharpened(rough, forest.schema, prepared)}), 0U);
    }
};

const bool thresholdsRegistered = registerSuite<ThresholdsTest>("thresholds");

} // namespace indt::test

#include "thresholds_test.moc"
