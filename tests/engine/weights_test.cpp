#include "support/fixtures.h"
#include "support/suite.h"
#include "support/tables.h"

#include "base/random.h"
#include "base/text.h"
#include "tree/shares.h"
#include "workflow/inducing.h"
#include "workflow/scoring.h"

namespace indt::test {

class WeightsTest : public QObject {
    Q_OBJECT

    /// The same rows with a column of weights from 0 to 4 times `scale`, and written out that many times.
    static std::array<std::string, 2> weightedAndRepeated(Task task, double scale) {
        Random random(1);
        std::array<std::string, 2> files{"x,z,y,w\n", "x,z,y\n"};
        for (int row = 0; row < 200; ++row) {
            const double x = random.unit();
            const double z = random.unit();
            const double value = x + z * z + random.normal() / 4;
            const std::string line = fixedText(x, 4) + "," + fixedText(z, 4) + "," +
                                     (task == Task::Regression ? fixedText(value, 4)
                                      : value > 0.8            ? "high"
                                                               : "low");
            const std::size_t weight = random.below(5);
            files[0] += line + "," + exactText(scale * static_cast<double>(weight)) + "\n";
            for (std::size_t copy = 0; copy < weight; ++copy)
                files[1] += line + "\n";
        }
        return files;
    }

    static void verifyAlike(const Tree& one, const Tree& other) {
        QCOMPARE(outlineOf(one), outlineOf(other));
        for (std::size_t at = 0; at < one.size(); ++at) {
            VERIFY_CLOSE(one.nodes()[at].number(), other.nodes()[at].number(), 1e-5);
            VERIFY_CLOSE(probabilitiesOf(one.nodes()[at], 2)[0], probabilitiesOf(other.nodes()[at], 2)[0], 1e-6);
        }
    }

private slots:
    void aWeightActsAsRepeatedRowsDoAtAnyScale() {
        const ForestOptions options{.trees = 1,
                                    .depth = 2,
                                    .testFraction = 0,
                                    .minLeaf = 1,
                                    .columnsPerSplit = {ColumnsPerSplit::Rule::All},
                                    .bootstrap = false,
                                    .vote = Vote::Soft};
        for (const Task task : {Task::Classification, Task::Regression})
            for (const double scale : {1.0, 1e-9, 1'000.0}) {
                const auto [weighted, repeated] = weightedAndRepeated(task, scale);
                const Run own = reopened(trainForest(dataFrom(weighted, {.weights = "w"}), options));
                const Run plain = trainForest(dataFrom(repeated), options);
                QCOMPARE(own.forest->data->inputs.size(), 2U);
                verifyAlike(own.forest->trees[0], plain.forest->trees[0]);

                const InductionRequest request{.options = {.maxLeaves = 3, .effort = 0.05, .taughtRows = 0}};
                const Induction found = induceTree(*own.forest, request);
                const Induction reference = induceTree(*plain.forest, request);
                verifyAlike(found.trees.front().tree, reference.trees.front().tree);
                verifyAlike(found.cart.tree, reference.cart.tree);
                VERIFY_CLOSE(found.trees.front().trainScore, reference.trees.front().trainScore, 1e-6);
            }
    }

    void newRowsAreWeighedIfTheyHaveTheColumn() {
        const auto [weighted, repeated] = weightedAndRepeated(Task::Classification, 1);
        const Run run = trainForest(dataFrom(weighted, {.weights = "w"}), {});
        const auto consulted = [&](const std::string& csv) {
            return answerAndScore(run, readQuery(run, writeScratch("weighed.csv", csv), {}, {.target = true}));
        };
        const AnsweredRows own = consulted(weighted);
        const AnsweredRows plain = consulted(repeated);
        QCOMPARE(own.sheets[0].scores.confusion, plain.sheets[0].scores.confusion);
        VERIFY_CLOSE(own.sheets[0].scores.auc, plain.sheets[0].scores.auc, 1e-12);
        QVERIFY(own.query.rows.warnings.empty());
        VERIFY_CONTAINS(QString::fromStdString(joined(plain.query.rows.warnings, " ")), "each row counts once");
    }

    void aTableOfCountsKeepsItsRates() {
        std::string csv = "plan,region,count,left\n";
        for (const char* region : {"N", "E", "S", "W"})
            for (const char* line :
                 {"monthly,%1,900,yes\n", "monthly,%1,100,no\n", "yearly,%1,100,yes\n", "yearly,%1,900,no\n"})
                csv += QString(line).arg(region).toStdString();
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            const SmallTree small = induceTree(prepareData(dataFrom(csv, {.weights = "count"}), {.seed = seed}),
                                               {.options = {.effort = 0.02, .taughtRows = 0}, .seed = seed})
                                        .trees.front();
            QCOMPARE(small.tree.leaves(), 2U);
            VERIFY_CLOSE(small.heldOut.forest, 0.9, 0.025);
            VERIFY_CLOSE(std::ranges::max(probabilitiesOf(small.tree.nodes().back(), 2)), 0.9, 0.01);
        }
        const Table table = tableFrom(csv, {.weights = "count"});
        QCOMPARE(notesOf(table).trimmed(), "The file is a table of counts, so it is read as 8,000 rows.");

        const auto census = dataFrom("plan,count,left\na,9e8,yes\na,1,no\nb,5,yes\nb,1e8,no\n", {.weights = "count"});
        QVERIFY(census->rows() <= 200'004);
        VERIFY_CLOSE(std::reduce(census->weights->begin(), census->weights->end()), 1e9 + 6, 0.01);
    }

    void badWeightsAreRefusedByPlace() {
        const auto refusal = [](const std::string& weight) {
            return refusalOf("x,w,y\n1,2,a\n3," + weight + ",b\n2,1,a\n", {.weights = "w"});
        };
        VERIFY_CONTAINS(refusal("-1"), "column \"w\": row 2 of the data has the weight -1");
        VERIFY_CONTAINS(refusal(""), "row 2 of the data has no weight");
        VERIFY_CONTAINS(refusal("inf"), "row 2 of the data");
        VERIFY_CONTAINS(refusalOf("x,w,y\n1,a,a\n3,b,b\n", {.weights = "w"}), "weights must be numbers");
        VERIFY_CONTAINS(refusalOf("x,w,y\n1,0,a\n3,0,b\n", {.weights = "w"}), "every weight is 0");
        VERIFY_CONTAINS(errorOf([] { tableFrom("x,w\n1,2\n3,4\n", {.target = "w", .weights = "w"}); }),
                        "both the --target and the --weights");
        VERIFY_CONTAINS(notesOf(tableFrom("x,w,y\n1,2,a\n3,0,b\n2,1,b\n", {.weights = "w"})), "1 row has the weight 0");
    }
};

const bool weightsRegistered = registerSuite<WeightsTest>("weights");

} // namespace indt::test

#include "weights_test.moc"
#include "workflow/file_query.h"
