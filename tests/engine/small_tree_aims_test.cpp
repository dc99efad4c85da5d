#include "support/fixtures.h"
#include "support/suite.h"

#include "base/natural_order.h"
#include "base/random.h"
#include "base/text.h"
#include "data/round_thresholds.h"
#include "formats/run_file.h"
#include "run/class_choices.h"
#include "run/settings.h"
#include "tree/prediction.h"
#include "tree/shares.h"
#include "views/tree_report.h"
#include "workflow/induction_report.h"
#include "workflow/search_basis.h"
#include "workflow/segment_rates.h"

#include <QDate>
#include <QRegularExpression>

#include <rapidcheck.h>

namespace indt::test {

/// What an analyst asks of a small tree, on data whose truth is known.
class SmallTreeAimsTest : public QObject {
    Q_OBJECT

    static std::string csvOf(const char* header, int rows, const std::function<std::string(Random&)>& lineOf,
                             std::uint64_t seed = 1) {
        Random random(seed);
        std::string csv = header + std::string("\n");
        for (int row = 0; row < rows; ++row)
            csv += lineOf(random) + "\n";
        return csv;
    }

    static const char* drawn(double risk, Random& random) { return random.unit() < risk ? ",yes" : ",no"; }

    /// The risk is 2% up to x = 49, and 30% beyond.
    static std::string riskCsv() {
        return csvOf("x,noise,y", 2'000, [](Random& random) {
            const std::size_t x = random.below(100);
            const std::string noise = fixedText(random.normal(), 3);
            return std::to_string(x) + "," + noise + drawn(x < 50 ? 0.02 : 0.3, random);
        });
    }

    static InductionOptions quick(std::optional<int> leaves) {
        return {.maxLeaves = leaves, .effort = 0.02, .taughtRows = 0};
    }

    static Induction found(const std::string& csv, const InductionOptions& options, const ForestOptions& forest = {}) {
        return induceTree(prepareData(dataFrom(csv), forest), {.options = options});
    }

    static Run runOf(const Induction& induction) { return induction.runOf(induction.trees.front()); }
    static QString rulesOf(const Induction& induction) {
        return QString::fromStdString(exportBytes(runOf(induction), {Format::Rules}));
    }

    static bool comesBackExact(const Run& run) {
        const Run again = reopened(fitRun(run, {}));
        return sameForest(again.reconstruction->trees, run.forest->trees);
    }

private slots:
    void risksArePartedThoughTheAnswerStays() {
        const Induction byRisk = found(riskCsv(), quick(2));
        VERIFY_CLOSE(byRisk.trees.front().tree.nodes().front().test.threshold(), 49, 3);
        VERIFY_AT_LEAST(byRisk.trees.front().heldOut.auc, 0.7);
        VERIFY_CONTAINS(QString::fromStdString(joined(caveatsOf(byRisk), " ")), "only their probabilities differ");
        InductionOptions options = quick(2);
        options.loss = LossChoice::Errors;
        QCOMPARE(found(riskCsv(), options, {.minLeaf = 50}).trees.front().tree.leaves(), 1U);
    }

    void costsMoveTheAnswerAndNotTheRates() {
        InductionOptions options = quick(2);
        options.costs = {{"YES", 5}};
        const Induction costly = found(riskCsv(), options);
        const Run run = reopened(runOf(costly));
        const std::vector<SegmentRate> segments = segmentRatesOf(*run.forest, run.forest->trees.front());
        QCOMPARE(segments[0].leaf->label(), 1U);
        QCOMPARE(segments[1].leaf->label(), 0U);
        for (const SegmentRate& segment : segments)
            VERIFY_CLOSE(probabilitiesOf(*segment.leaf, 2)[1], segment.trainingRate, 1e-3);
        VERIFY_CLOSE(decisionThresholdOf(*run.forest).value_or(0), 1.0 / 6, 1e-12);
        VERIFY_CONTAINS(rulesOf(costly), "The answer is \"yes\" where its probability is above 16.7%.");

        const Scores scores = evaluate(run).original;
        QCOMPARE(scores.cost, (scores.confusion[1] + 5 * scores.confusion[2]) / 400);
        QCOMPARE(costly.cart.heldOut.cost, scores.cost); // it has the costs too, and so finds the same cut
        const auto verdict = QString::fromStdString(reportOf(costly).remark);
        VERIFY_CONTAINS(verdict, "in cost per row on 400 held-out rows");
        VERIFY_CONTAINS(verdict, "in AUC");

        options.costs = {{"maybe", 5}};
        VERIFY_CONTAINS(errorOf([&] { found(riskCsv(), options); }),
                        "--cost names \"maybe\", which is not a class of \"y\". Give one of: no, yes.");
    }

    void costsAreReadAsPeopleWriteThem() {
        Settings settings;
        settingNamed("cost").set(settings, "<=50K=0.5\nyes,please = 5");
        QCOMPARE(settings.induction.costs, (std::vector<ClassCost>{{"<=50K", 0.5}, {"yes,please", 5}}));
        validate(settings);
        for (const char* wrong : {"yes", "yes=0", "yes=-1", "yes=inf"})
            VERIFY_CONTAINS(errorOf([&] { settingNamed("cost").set(settings, wrong); }), "as in yes=5");
    }

    void noLeafIsTooSmallOrCertain() {
        Random random(2);
        for (int round = 0; round < 10; ++round) {
            const int least = 1 + static_cast<int>(random.below(60));
            InductionOptions options = quick(12);
            options.taughtRows = round % 3 == 0 ? 300 : 0;
            options.pairs = round % 4 == 1;
            const Task task = round % 2 == 0 ? Task::Classification : Task::Regression;
            Induction all = found(mixedCsv(task), options, {.seed = random.next(), .minLeaf = least});
            all.trees.push_back(all.cart);
            for (const SmallTree& small : all.trees) {
                const std::vector<RowCounts> counts =
                    countRows(small.tree, small.basis->labelled(small.basis->split.training));
                QCOMPARE(small.smallestLeaf, std::ranges::min(counts, {}, &RowCounts::rows).rows);
                QVERIFY(std::cmp_greater_equal(small.smallestLeaf, least));
                for (const Node& node : small.tree.nodes())
                    QVERIFY(std::ranges::count(node.shares, 1.0, &Share::probability) == 0);
            }
        }
        VERIFY_AT_LEAST(found(riskCsv(), quick(30)).trees.front().smallestLeaf, 10U);
    }

    void aSetIsFoundAmongManyCategories() {
        for (const std::size_t depots : {12, 1'500}) {
            const std::string csv = csvOf("depot,load,y", static_cast<int>(10 * depots + 200), [&](Random& random) {
                const std::size_t depot = random.below(depots);
                return "d" + std::to_string(depot) + "," + fixedText(random.unit(), 2) +
                       (Random::mixed(depot + 1) % 2 == 0 ? ",late" : ",fine");
            });
            const Induction sets = found(csv, quick({}));
            QCOMPARE(sets.trees.front().tree.leaves(), 2U);
            QCOMPARE(sets.trees.front().trainScore, 1.0);
            VERIFY_AT_LEAST(sets.trees.front().heldOut.forest, 0.995);
            QVERIFY(comesBackExact(runOf(sets)));
            VERIFY_CONTAINS(QString::fromStdString(joined(caveatsOf(fitRun(runOf(sets), {})), " ")),
                            "own sets of categories");
        }
    }

    void categoriesThatTellNothingGetNoSet() {
        const std::string csv = csvOf("zip,x,y", 3'000, [](Random& random) {
            const std::string zip = "z" + std::to_string(random.below(400));
            const std::size_t x = random.below(100);
            return zip + "," + std::to_string(x) + drawn(x < 50 ? 0.4 : 0.6, random);
        });
        const Induction all = found(csv, quick(4));
        QVERIFY(all.trees.front().basis->schema.features[0].sets.empty());
    }

    void namesStandInTheirNaturalOrder() {
        for (const std::vector<std::string>& sorted :
             {std::vector<std::string>{"<5", "5-9", "10-14", "100+", "unknown"},
              {"under 18", "18 to 64", "over 64"},
              {"$5,000-$9,999", "$10,000-$19,999"},
              {"-10", "-2", "0.5", "3"},
              {"apple", "Zone 2", "zone 10"},
              {"Mar", "April", "dec"}}) {
            std::vector<std::string> names(sorted.rbegin(), sorted.rend());
            sortNaturally(names);
            QCOMPARE(names, sorted);
        }
    }

    void aDiagonalTakesOneTest() {
        const std::string csv = csvOf("metres,grams,other,y", 1'000, [](Random& random) {
            const double metres = std::round(100 * random.unit()) / 10;
            const double grams = std::round(1'000 * random.unit());
            const std::string other = random.unit() < 0.1 ? "" : fixedText(random.unit(), 2);
            return exactText(metres) + "," + exactText(grams) + "," + other +
                   (grams - 70 * metres > 150 ? ",over" : ",under");
        });
        InductionOptions options = quick(2);
        QVERIFY(found(csv, options).trees.front().heldOut.forest < 0.9);
        options.pairs = true;
        const Induction diagonal = found(csv, options);
        VERIFY_AT_LEAST(diagonal.trees.front().heldOut.forest, 0.98);
        QVERIFY2(rulesOf(diagonal).contains(
                     QRegularExpression("if grams − [67]\\d × metres ≤ 1\\d\\d(\\.\\d)? then y = under")),
                 qPrintable(rulesOf(diagonal)));
        QCOMPARE(columnsOf(diagonal.trees.front()), (std::vector<std::string>{"grams", "metres"}));
        QVERIFY(comesBackExact(runOf(diagonal)));

        // A search or a summary from that run starts from the plain columns again.
        const Run run = reopened(runOf(diagonal));
        QVERIFY(induceTree(*run.forest, {.options = quick(2)}).basis->schema.pairs.empty());
        options.taughtRows = 200;
        VERIFY_AT_LEAST(induceTree(*run.forest, {.goal = Goal::Forest, .options = options}).trees.front().fidelity,
                        0.98);
        options.forbidden = {"metres"};
        QCOMPARE(std::ranges::count(columnsOf(found(csv, options).trees.front()), "metres"), 0);
    }

    void theSizeFollowsTheSignal() {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            const auto noise = [seed](Random& random) {
                std::string line = "c" + std::to_string(random.below(30));
                for (int column = 0; column < 3; ++column)
                    line += "," + fixedText(random.normal(), 3);
                return line +
                       (seed % 2 == 0 ? drawn(seed == 0 ? 0.5 : 0.03, random) : "," + fixedText(random.normal(), 3));
            };
            InductionOptions options = quick({});
            options.pairs = seed == 3;
            QCOMPARE(found(csvOf("c,a,b,d,y", 500, noise, seed), options).trees.front().tree.leaves(), 1U);
        }
        const std::string steps = csvOf("x,noise,y", 600, [](Random& random) {
            const std::size_t x = random.below(100);
            const std::string noise = fixedText(random.unit(), 2);
            return std::to_string(x) + "," + noise + "," +
                   fixedText(static_cast<double>(x / 25 % 2) + random.normal() / 4, 3);
        });
        const Induction four = found(steps, quick({}));
        QCOMPARE(four.trees.front().tree.leaves(), 4U);
        QCOMPARE(four.cart.tree.leaves(), 4U);
        VERIFY_CONTAINS(rulesOf(four), "if 24 < x ≤ 49 then");
    }

    void aSkewedTargetIsToldFromNoise() {
        const auto claim = [](Random& random) {
            const double size = random.normal();
            return fixedText(size, 3) + "," + fixedText(std::exp(2 * size + random.normal() / 2), 3);
        };
        const auto noise = [](Random& random) {
            const double size = random.normal();
            return fixedText(size, 3) + "," + fixedText(std::exp(2 * random.normal()), 3);
        };
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            VERIFY_AT_LEAST(found(csvOf("size,claim", 2'000, claim, seed), quick({})).trees.front().tree.leaves(), 2U);
            QCOMPARE(found(csvOf("size,claim", 500, noise, seed), quick({})).trees.front().tree.leaves(), 1U);
        }
    }

    void aFewHugeValuesDoNotHideTheOtherSegments() {
        std::string csv = "segment,claim\n";
        for (int row = 0; row < 1'500; ++row)
            csv += row % 100 == 0
                       ? "fleet," + std::to_string(2'000'000 + 100 * row) + "\n"
                       : std::string(1, "abc"[row % 3]) + "," + std::to_string(row % 3 * 50 + row % 7) + "\n";
        QCOMPARE(found(csv, quick({})).trees.front().tree.leaves(), 4U);
    }

    void costsMeetRatesAndNotVotes() {
        const Run run = trainForest(dataFrom(riskCsv()), {.depth = 2}); // whose every tree votes "no"
        InductionOptions options = quick(2);
        options.costs = {{"yes", 8}};
        const Induction summary = induceTree(*run.forest, {.goal = Goal::Forest, .options = options});
        QVERIFY(summary.trees.front().heldOut.cost < 0.7 * summary.constant.cost);
    }

    void innerFoldsKeepToTheSplit() {
        std::string csv = "day,user_id,x,y\n";
        for (int row = 0; row < 336; ++row)
            csv += QDate(2024, 1, 1).addDays(row).toString(Qt::ISODate).toStdString() + "," + std::to_string(row / 4) +
                   "," + std::to_string(row * 7 % 11) + "," + std::to_string(row % 3) + "\n";
        const TrainedForest data = prepareData(dataFrom(csv), {});
        const InnerFolds folds = innerFoldsOf(data, 0);
        QVERIFY(folds.inTime);
        for (const Row row : data.split.training) {
            QCOMPARE(folds.ofRow[row], folds.ofRow[row - row % 4]);
            QVERIFY(row == 0 || folds.ofRow[row] >= folds.ofRow[row - 1]);
        }
        QCOMPARE(folds.ofRow[data.split.training.back()], 4);
        QCOMPARE(folds.ofRow[data.split.heldOut.front()], -1);
    }

    void heldOutRowsChooseNeitherSizeNorPairs() {
        const TrainedForest data = prepareData(dataFrom(mixedCsv(Task::Regression)), {});
        InductionOptions options = quick({});
        options.pairs = true;
        const Induction own = induceTree(data, {.options = options, .threads = 1});
        const Induction misled =
            induceTree(prepareData(withOtherHeldOutRows(data), {}), {.options = options, .threads = 3});
        QCOMPARE(own.basis->schema.pairs, misled.basis->schema.pairs);
        QVERIFY(sameTree(own.trees.front().tree, misled.trees.front().tree));
    }

    void aPoorTeacherIsNotHeeded() {
        // One column gives the target exactly. A forest that often cannot see that column blurs it.
        const std::string csv = csvOf("a,b,c,d,e,f,y", 60, [](Random& random) {
            const double first = random.unit();
            std::string line = fixedText(first, 3);
            for (int column = 0; column < 5; ++column)
                line += "," + fixedText(random.unit(), 3);
            return line + "," + fixedText(10 * first, 3);
        });
        InductionOptions options = quick(8);
        options.taughtRows.reset();
        QCOMPARE(found(csv, options).taughtRows, 0U);
    }

    void aSummaryFollowsTheProbabilities() {
        const Run run =
            trainForest(dataFrom(riskCsv()),
                        {.trees = 20, .depth = 2, .columnsPerSplit = {ColumnsPerSplit::Rule::All}, .vote = Vote::Soft});
        const SmallTree summary = induceTree(*run.forest, {.goal = Goal::Forest, .options = quick(2)}).trees.front();
        const Rows& rows = run.forest->split.training;
        std::vector<double> probabilities(2 * rows.size());
        predict({run.forest->trees, run.forest->schema}, run.forest->features, rows, {}, {}, probabilities);
        std::vector<double> gaps(summary.tree.size());
        for (std::size_t at = 0; at < rows.size(); ++at) {
            const Node& leaf = summary.tree.leafOf(summary.basis->schema, summary.basis->features, rows[at]);
            gaps[summary.tree.positionOf(leaf)] += probabilitiesOf(leaf, 2)[1] - probabilities[2 * at + 1];
        }
        VERIFY_CLOSE(summary.tree.nodes().front().test.threshold(), 49, 3);
        for (const double gap : gaps)
            VERIFY_CLOSE(gap, 0, 1e-3);
    }

    void aMissingValueIsAskedForPlainly() {
        const std::string csv = csvOf("income,y", 300, [](Random& random) {
            return random.unit() < 0.3 ? "?,declined" : fixedText(1'000 * random.unit(), 0) + ",granted";
        });
        const QString rules = rulesOf(found(csv, quick({})));
        VERIFY_CONTAINS(rules, "Tree 1\nif income is missing then y = declined\n");
        VERIFY_CONTAINS(rules, "if income is present then y = granted\n");
    }

    void thresholdsAreRoundWhereTheGapAllows() {
        const auto roundIn = [](double low, double high, bool isPair = false) {
            return roundThreshold({low, high}, {-infinity, infinity}, isPair).value_or(missingValue);
        };
        QCOMPARE(roundIn(47.3, 52.9), 50.0);
        QCOMPARE(roundIn(0.6, 1), 0.8);
        QCOMPARE(roundIn(30, 31), 30.0);
        QCOMPARE(roundIn(30, 31, true), 30.5);
        QCOMPARE(roundIn(-3, 11), 0.0);
        QCOMPARE(roundIn(0, 100), 50.0);
        QCOMPARE(roundIn(1'234'567, 1'298'765), 1'250'000.0);
        QVERIFY(rc::check([&](double low, double high) {
            const double round = roundIn(low, high);
            RC_ASSERT(low >= high || std::isnan(round) || (low <= round && round < high));
        }));
    }

    void aWideFileIsSearchedInItsTellingColumns() {
        std::string header;
        for (int column = 0; column < 700; ++column)
            header += "g" + std::to_string(column) + ",";
        const std::string csv = csvOf((header + "y").c_str(), 100, [](Random& random) {
            std::vector<std::string> cells;
            for (int column = 0; column < 700; ++column)
                cells.push_back(std::to_string(random.below(10)));
            return joined(cells, ",") + (cells[650] < "5" && cells[600] < "7" ? ",ill" : ",well");
        });
        const Induction wide = found(csv, quick(3), {.testFraction = 0});
        QCOMPARE(wide.trees.front().trainScore, 1.0);
        QCOMPARE(columnsOf(wide.trees.front()).size(), 2U);
    }

    /// The ends are those of statsmodels' Wilson interval, and of SciPy's t interval.
    void intervalsMatchWorkedExamples() {
        VERIFY_CLOSE(rateOf(0.25, 20).low, 0.111862, 1e-5);
        VERIFY_CLOSE(rateOf(0.25, 20).high, 0.468701, 1e-5);
        std::vector<Observation> observations;
        for (int value = 1; value <= 10; ++value)
            observations.push_back({2, 2.0 * value});
        VERIFY_CLOSE(meanOf(observations).high, 7.66585, 0.01);
        QCOMPARE(effectiveCount(observations), 10.0);
    }

    void aSavedTreeKeepsHowItWasFound() {
        const Run run = openRun(projectFile("tests/fixtures/version-3-analyst.indt"));
        QCOMPARE(run.forest->costs, (std::vector<double>{1, 5}));
        QVERIFY(!run.forest->schema.pairs.empty() && !run.forest->schema.features[0].sets.empty() &&
                run.forest->data->weights);
        QVERIFY(sameForest(run.reconstruction->trees, run.forest->trees));
        VERIFY_CONTAINS(QString::fromStdString(treeReportOf(run, {}).command),
                        "--weights w --min-leaf 10 --max-leaves 4 --taught-rows 0 --cost 'yes=5' --pairs");
    }
};

const bool smallTreeAimsRegistered = registerSuite<SmallTreeAimsTest>("small_tree_aims");

} // namespace indt::test

#include "small_tree_aims_test.moc"
