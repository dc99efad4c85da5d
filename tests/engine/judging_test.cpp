#include "support/fixtures.h"
#include "support/suite.h"

#include "tree/prediction.h"
#include "tree/wording.h"
#include "views/judgement.h"
#include "workflow/inducing.h"

namespace indt::test {

class JudgingTest : public QObject {
    Q_OBJECT

private slots:
    void everyCutOffIsACountOfHeldOutRows() {
        for (const char* name : {"breast_cancer", "wine"}) {
            const Run run = trainForest(sample(name), {.trees = 5, .depth = 2, .vote = Vote::Soft});
            const TrainedForest& forest = *run.forest;
            const Rows& rows = forest.split.heldOut;
            const std::size_t classes = forest.schema.classes.size();
            std::vector<double> probabilities(rows.size() * classes);
            predict({forest.trees, forest.schema}, forest.features, rows, {}, {}, probabilities);
            double meanArea = 0;
            for (std::size_t label = 0; label < classes; ++label) {
                const Judgement found = judge(run, label);
                for (const double threshold : {0.0, 0.1, 0.5, found.cutOffs[1].probability, 1.0}) {
                    std::array<double, 2> flagged{};
                    for (std::size_t at = 0; at < rows.size(); ++at)
                        if (probabilities[at * classes + label] > threshold)
                            ++flagged[forest.labelled(rows).labelOf(rows[at]) == label ? 1 : 0];
                    QCOMPARE(found.cutOffAt(threshold).hits, flagged[1]);
                    QCOMPARE(found.cutOffAt(threshold).falseAlarms, flagged[0]);
                }
                CutOff last;
                for (const CutOff& cutOff : found.cutOffs) {
                    meanArea += (found.falseAlarmRateOf(cutOff) - found.falseAlarmRateOf(last)) *
                                (found.recallOf(cutOff) + found.recallOf(last)) / 2 / static_cast<double>(classes);
                    last = cutOff;
                }
                if (classes == 2)
                    QCOMPARE(found.confusionOf(found.cutOffAt({})), found.sheet.scores.confusion);
            }
            VERIFY_CLOSE(meanArea, evaluate(run).original.auc, 1e-12);
        }
    }

    void theTreesOwnThresholdGivesItsOwnCost() {
        const InductionOptions options{.maxLeaves = 4, .effort = 0.01, .taughtRows = 0, .costs = {{"malignant", 5}}};
        const Induction found = induceTree(prepareData(sample("breast_cancer"), {}), {.options = options});
        const Judgement judged = judge(found.runOf(found.trees.front()));
        QCOMPARE(judged.figuresOf(judged.cutOffAt(1.0 / 6)).back().back(),
                 decimalScoreText(found.trees.front().heldOut.cost));
        QCOMPARE(judged.segments.keys.size(), found.trees.front().tree.leaves());
    }

    void bandsShareOutTheHeldOutRows() {
        const Run run = trainForest(sample("diabetes"), {});
        const Judgement found = judge(run);
        QCOMPARE(found.bands.size(), 10U);
        double sum = 0;
        for (const Band& band : found.bands)
            sum += band.observed.value * static_cast<double>(band.rows);
        for (const Row row : run.forest->split.heldOut)
            sum -= (*run.forest->data->target)[row];
        VERIFY_CLOSE(sum, 0.0, 1e-8);
        QVERIFY(std::ranges::is_sorted(found.bands, {}, &Band::answered));
        QVERIFY(judge(trainForest(sample("iris"), {.testFraction = 0})).bands.empty());
    }

    void anOutcomeIsNamedAsPeopleSayIt() {
        const auto outcomeOf = [](std::vector<std::string> classes, std::size_t label) {
            return describeOutcome({.target = "churn", .classes = std::move(classes)}, label);
        };
        QCOMPARE(outcomeOf({"No", "Yes"}, 1), "churn");
        QCOMPARE(outcomeOf({"0", "1"}, 1), "churn");
        QCOMPARE(outcomeOf({"0", "1"}, 0), "not churn");
        QCOMPARE(outcomeOf({"1", "2"}, 0), "churn = 1");
        QCOMPARE(outcomeOf({"left", "stayed"}, 0), "left");
    }
};

const bool judgingRegistered = registerSuite<JudgingTest>("judging");

} // namespace indt::test

#include "judging_test.moc"
