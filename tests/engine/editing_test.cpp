#include "support/fixtures.h"
#include "support/suite.h"

#include "base/random.h"
#include "base/text.h"
#include "formats/export.h"
#include "run/settings.h"
#include "tree/wording.h"
#include "views/node_advice.h"
#include "views/tree_report.h"
#include "workflow/editing.h"
#include "workflow/induction_report.h"
#include "workflow/pinning.h"

namespace indt::test {

/// Pins, edits by hand, and the advice for them.
class EditingTest : public QObject {
    Q_OBJECT

    static Induction searched(const TrainedForest& source, const std::string& pins, std::optional<int> leaves = 6,
                              int threads = 0) {
        Settings settings{.induction = {.maxLeaves = leaves, .effort = 0.01, .taughtRows = 0}};
        settingNamed("pin").set(settings, pins);
        return induceTree(source, {.options = settings.induction, .threads = threads});
    }

    static TrainedForest mixed(Task task = Task::Classification, const ForestOptions& options = {}) {
        return prepareData(dataFrom(mixedCsv(task)), options);
    }

    static Splits splitsIn(const SmallTree& small) { return splitsOf(small.tree, small.basis->schema); }

    static QString testAt(const SmallTree& small, NodeIndex node) {
        return QString::fromStdString(describeCondition(small.basis->schema, splitsIn(small).at(node)));
    }

    static bool comesBackExact(const Run& run) {
        const Run again = reopened(fitRun(run, {}));
        return sameForest(again.forest->trees, run.forest->trees) &&
               sameForest(again.reconstruction->trees, run.forest->trees);
    }

    /// Of two means, by a plain loop over the training rows.
    static double squaredErrorOf(const TrainedForest& data, const std::function<int(Row)>& groupOf) {
        std::map<int, std::vector<double>> groups;
        for (const Row row : data.split.training)
            groups[groupOf(row)].push_back((*data.data->target)[row]);
        double error = 0;
        for (const auto& [group, values] : groups) {
            const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
            for (const double value : values)
                error += (value - mean) * (value - mean);
        }
        return error;
    }

    static Edit anyEdit(const SmallTree& small, Random& random) {
        const NodeIndex node = small.tree.nodes()[random.below(small.tree.size())].index;
        switch (random.below(8)) {
        case 0: return {node, Edit::Prune()};
        case 1: return {node, Edit::Pin()};
        case 2: return {node, Edit::Unpin()};
        case 3: return {node, Edit::TypeThreshold{fixedText(random.within(12), 4)}};
        case 4: return {node, Edit::AskBest{static_cast<int>(random.below(3))}};
        case 5: return {node, Edit::Ask{{1, Condition::Kind::InSet, 0, {0, 2}, random.below(2) == 0}}};
        default: return {node, Edit::AskBest()};
        }
    }

private slots:
    void everyTreeKeepsItsPinsAsTyped() {
        for (const Task task : {Task::Classification, Task::Regression})
            for (const std::optional<int> leaves : {std::optional<int>(), {6}}) {
                const char* pins = "1:size<=1.2345678\n2:colour=green|blue or missing\n3:weight is present\n7:leaf";
                const Induction found = searched(mixed(task), pins, leaves);
                for (const SmallTree& small : found.trees) {
                    QCOMPARE(splitsIn(small).at(1).threshold, 1.2345678);
                    QCOMPARE(testAt(small, 2), "colour is in {blue, green} or missing");
                    QCOMPARE(testAt(small, 3), "weight is present");
                    QVERIFY(small.tree.find(7)->isLeaf());
                    VERIFY_AT_LEAST(small.smallestLeaf, found.minLeaf);
                    QVERIFY(small.tree.leaves() <= static_cast<std::size_t>(leaves.value_or(16)));
                }
                QVERIFY(comesBackExact(found.runOf(found.trees.front())));
            }
    }

    void theTreeAroundAPinIsTheBestThereIs() {
        Random random(3);
        std::string csv = "a,b,c,y\n";
        for (int row = 0; row < 120; ++row) {
            const std::array cells{random.below(5), random.below(5), random.below(5)};
            const auto value = static_cast<double>(cells[0] * cells[1] + 3 * (cells[2] % 2)) + random.normal();
            csv +=
                joined(std::array{countText(cells[0]), countText(cells[1]), countText(cells[2]), fixedText(value, 3)},
                       ",") +
                "\n";
        }
        const TrainedForest data = prepareData(dataFrom(csv), {.testFraction = 0, .minLeaf = 1});
        using Cut = std::pair<int, int>;
        const auto errorWith = [&](Cut root, Cut yes, Cut no) {
            const auto passes = [&](Cut cut, Row row) { return data.features.at(row, cut.first) <= cut.second; };
            return squaredErrorOf(
                data, [&](Row row) { return passes(root, row) ? 2 * passes(yes, row) : 1 + 2 * passes(no, row); });
        };
        std::array<double, 2> least{infinity, infinity}; // with c ≤ 0 at the root, and at its yes branch
        for (int first = 0; first < 12; ++first)
            for (int second = 0; second < 12; ++second) {
                const Cut one{first / 4, first % 4};
                const Cut other{second / 4, second % 4};
                least[0] = std::min(least[0], errorWith({2, 0}, one, other));
                least[1] =
                    std::min(least[1], one.first == 2 && one.second == 0 ? infinity : errorWith(one, {2, 0}, other));
            }
        for (const NodeIndex node : {1, 2}) {
            const InductionOptions options{.maxDepth = 2, .effort = 0.05, .taughtRows = 0, .pins = {{node, "c<=0"}}};
            const SmallTree best = induceTree(data, {.options = options}).trees.front();
            const auto leafOf = [&](Row row) {
                return static_cast<int>(best.tree.leafOf(best.basis->schema, data.features, row).index);
            };
            VERIFY_CLOSE(squaredErrorOf(data, leafOf), least[node - 1], 1e-9);
        }
    }

    void pinsBelowFreeSplitsHoldOrAreRefused() {
        const std::array tests{"size<=0",           "colour=red", "colour=red|blue", "weight<=25 or missing",
                               "weight is present", "leaf"};
        Random random(1);
        int held = 0;
        for (int trial = 0; trial < 40; ++trial) {
            const TrainedForest data = mixed(trial % 2 == 0 ? Task::Classification : Task::Regression,
                                             {.minLeaf = 1 + static_cast<int>(random.below(15))});
            std::string pins;
            for (std::size_t count = 1 + random.below(2); count > 0; --count)
                pins += countText(1 + random.below(13)) + ":" + tests[random.below(tests.size())] + "\n";
            std::optional<Induction> found;
            const QString refusal =
                errorOf([&] { found = searched(data, pins, trial % 5 == 0 ? std::nullopt : std::optional(8)); });
            if (!found) {
                VERIFY_CONTAINS(refusal, "cannot hold");
                continue;
            }
            ++held;
            for (const SmallTree& small : found->trees) {
                VERIFY_AT_LEAST(small.smallestLeaf, found->minLeaf);
                for (const auto& [node, test] : found->options.pins)
                    QCOMPARE(pinsOf(small.tree, *small.basis, {node}).front().test,
                             test == "colour=red|blue" ? "colour=blue|red" : test);
            }
        }
        VERIFY_AT_LEAST(held, 25);
        QVERIFY(sameTree(searched(mixed(), "5:colour=red", 8, 1).trees.front().tree,
                         searched(mixed(), "5:colour=red", 8, 3).trees.front().tree));
    }

    void aPinThatCannotHoldIsRefusedWithTheReason() {
        for (const auto& [pins, reason] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"0:leaf", "index from 1"},
                 {"size<=3", "index from 1"},
                 {"1:size", "is no test"},
                 {"1:size>=3", "by <= or ="},
                 {"1:height<=3", "\"height\" is not a column"},
                 {"1:size<=many", "\"many\" is none"},
                 {"1:size=3", "holds numbers"},
                 {"1:colour<=3", "holds categories"},
                 {"1:colour=pink", "\"pink\" is not a category"},
                 {"1:size<=3 or missing", "no training row is missing"},
                 {"1:size<=100", "leaves 0 training rows on its no side"},
                 {"1:size<=0\n2:size<=5", "\"2:size<=5\" cannot hold: it leaves 0 training rows"},
                 {"1:size<=0\n1:leaf", "another pin"},
                 {"2:leaf\n4:size<=0", "below node 2"},
                 {"64:leaf", "need 7 leaves"},
                 {"2:size<=0\n4:size<=5", "no tree was found"}})
            VERIFY_CONTAINS(errorOf([text = pins] { searched(mixed(), text); }), reason);
        const InductionOptions forbidding{.forbidden = {"size"}, .pins = {{1, "size<=0"}}};
        VERIFY_CONTAINS(errorOf([&] { induceTree(mixed(), {.options = forbidding}); }), "--forbid");
        const InductionOptions paired{.forbidden = {"size"}, .pins = {{1, "weight + 2 × size<=20"}}};
        VERIFY_CONTAINS(errorOf([&] { induceTree(mixed(), {.options = paired}); }), "--forbid");
        const InductionOptions shallow{.maxDepth = 1, .pins = {{2, "size<=0"}}};
        VERIFY_CONTAINS(errorOf([&] { induceTree(mixed(), {.options = shallow}); }), "depth of 2");
    }

    void anyNodeCanBeWrittenAsAPinAndReadBack() {
        const std::array<std::string, 5> kinds{"a|b", "<=50K", "c\\n", "\"two\nlines, or missing\"", "x=1"};
        Random random(2);
        std::string csv = "\"k<=ind\",p,q,day,y\n";
        for (int row = 0; row < 600; ++row) {
            const std::size_t kind = random.below(5);
            const std::size_t day = 10 + random.below(18);
            const double p = random.unit();
            const double q = random.unit();
            const int value = 5 * (kind == 0 || kind == 3) + 3 * (day > 20) + 9 * (p > q);
            csv += kinds[kind] + "," + fixedText(p, 3) + "," + fixedText(q, 3) + "," + countText(day) + "/03/2024," +
                   fixedText(value + random.unit(), 3) + "\n";
        }
        const TrainedForest data = prepareData(dataFrom(csv), {});
        InductionOptions options{.maxLeaves = 8, .effort = 0.02, .taughtRows = 0, .pairs = true};
        const SmallTree first = induceTree(data, {.options = options}).trees.front();
        QCOMPARE(columnsOf(first).size(), 4U);
        std::set<NodeIndex> all;
        for (const Node& node : first.tree.nodes())
            all.insert(node.index);
        Settings settings{.induction = options};
        settings.induction.pins = pinsOf(first.tree, *first.basis, all);
        settingNamed("pin").set(settings, settingNamed("pin").get(settings));
        settings.induction.maxLeaves.reset();
        for (const bool pairs : {false, true}) {
            settings.induction.pairs = pairs;
            const Induction again = induceTree(data, {.options = settings.induction});
            QCOMPARE(again.trees.front().trainScore, first.trainScore);
            QCOMPARE(pinsOf(again.trees.front().tree, *again.trees.front().basis, all), settings.induction.pins);
            QVERIFY(comesBackExact(again.runOf(again.trees.front())));
        }
    }

    void theOneTestThatFeedsAPinIsFound() {
        Random random(6); // only "key ≤ 4" leaves ten rows to each side of the pin, and ten to its own no side
        std::string csv = "a,b,c,key,flag,y\n";
        for (int row = 0; row < 30; ++row)
            csv += fixedText(random.unit(), 3) + "," + fixedText(random.unit(), 3) + "," + fixedText(random.unit(), 3) +
                   "," + countText(row / 4) + "," + countText(row % 2) + "," + fixedText(random.normal(), 3) + "\n";
        const TrainedForest data = prepareData(dataFrom(csv), {.testFraction = 0, .minLeaf = 10});
        const InductionOptions options{.maxLeaves = 3, .effort = 1e-9, .taughtRows = 0, .pins = {{2, "flag ≤ 0"}}};
        QCOMPARE(induceTree(data, {.options = options}).trees.front().smallestLeaf, 10U);
    }

    void aThresholdFollowsTheDatasDecimalComma() {
        std::string csv = "sales;y\n";
        for (int row = 0; row < 90; ++row)
            csv += (row % 3 == 0   ? "0,"
                    : row % 3 == 1 ? "900,"
                                   : "2.000,") +
                   countText(10 + row) + (row % 3 == 0 ? ";a\n" : ";b\n");
        const TrainedForest data = prepareData(dataFrom(csv), {});
        VERIFY_CONTAINS(errorOf([&] { searched(data, "1:sales<=1.500"); }), "Write 1500 or 1,5.");
        for (const auto& [text, value] : {std::pair{"1,125", 1.125}, {"1.5", 1.5}, {"1.500,00", 1500}}) {
            const SmallTree small = searched(data, std::string("1:sales<=") + text).trees.front();
            QCOMPARE(splitsIn(small).at(1).threshold, value);
            QCOMPARE(splitsIn(searched(data, "1:" + pinsOf(small.tree, *small.basis, {1}).front().test).trees.front())
                         .at(1)
                         .threshold,
                     value);
        }
    }

    void aReopenedSummaryKeepsItsAlternativesAndItsFidelity() {
        const Run forest = trainForest(sample("breast_cancer"), {});
        const Induction found =
            induceTree(*forest.forest, {Goal::Forest, {.maxLeaves = 2, .effort = 0.01, .taughtRows = 0}});
        VERIFY_AT_LEAST(found.trees.size(), 2U);
        const Run opened = reopened(found.runOf(found.trees.front()));
        const Induction again = induceTree(*opened.forest, {.options = found.options, .treeIsKnown = true});
        QVERIFY(sameTree(again.trees.at(1).tree, found.trees[1].tree) &&
                again.trees[1].basis->origin == Origin::Summary);
        const EditedTree pinned = editTree(again, 0, {1, Edit::Pin()});
        QCOMPARE(pinned.found.runOf(pinned.found.trees.front()).forest->search->fidelity, found.trees.front().fidelity);
        QVERIFY(!pinned.leftItsForest && editTree(again, 0, {2, Edit::AskBest()}).leftItsForest);
    }

    void aSavedTreeKeepsItsEditItsPinAndItsAlternatives() {
        const Run run = openRun(projectFile("tests/fixtures/version-3-edited.indt"));
        const Induction found = induceTree(*run.forest, {.options = run.forest->search->options, .treeIsKnown = true});
        QCOMPARE(found.trees.size(), 3U);
        QCOMPARE(found.trees[0].standing, (Standing{.edited = true, .pinned = {1}}));
        QCOMPARE(splitsIn(found.trees[0]).at(1).threshold, 30.25);
        QCOMPARE(splitsIn(found.trees[0]).at(3).threshold, 6.25);
        QCOMPARE(splitsIn(found.trees[1]).at(3).threshold, 5.0);
        QCOMPARE(splitsIn(found.trees[2]).at(2).threshold, 60.0);
    }

    void aTypedThresholdBeyondTheGridStillFitsExactly() {
        std::string csv = "x,y\n"; // the grid has one cut, and new rows may lie anywhere between 0 and 100
        for (int row = 0; row < 60; ++row)
            csv += row % 2 == 0 ? "0,no\n" : "100,yes\n";
        const Induction found = searched(prepareData(dataFrom(csv), {.split = SplitRule::Random}), "");
        const Induction edited = editTree(found, 0, {1, Edit::TypeThreshold{" 99.125"}}).found;
        const Run run = edited.runOf(edited.trees.front());
        QCOMPARE(run.forest->trees.front().nodes().front().test.threshold(), 99.125);
        QVERIFY(comesBackExact(run));
        VERIFY_CONTAINS(QString::fromStdString(exportBytes(run, {Format::Sql})), "99.125");
        VERIFY_CONTAINS(QString::fromStdString(joined(caveatsOf(fitRun(run, {})), " ")), "chosen by hand");
    }

    void everyEditLeavesAFullResult() {
        for (const Task task : {Task::Classification, Task::Regression}) {
            EditedTree now{searched(mixed(task), "")};
            const Induction original = now.found;
            Random random(4);
            int done = 0;
            for (int step = 0; step < 120; ++step) {
                const Edit edit = anyEdit(now.found.trees[now.tree], random);
                done += errorOf([&] { now = editTree(now.found, now.tree, edit); }).isEmpty() ? 1 : 0;
                const SmallTree& small = now.found.trees[now.tree];
                VERIFY_AT_LEAST(small.smallestLeaf, now.found.minLeaf);
                if (step % 15 != 14)
                    continue;
                const Run run = now.found.runOf(small);
                QVERIFY(comesBackExact(run));
                const Run opened = reopened(run);
                const Induction again =
                    induceTree(*opened.forest, {.options = opened.forest->search->options, .treeIsKnown = true});
                QCOMPARE(again.trees.size(), now.found.trees.size());
                for (const SmallTree& own : again.trees) {
                    const auto known = std::ranges::find(now.found.trees, own.standing, &SmallTree::standing);
                    QVERIFY(known != now.found.trees.end() && sameTree(known->tree, own.tree));
                }
                const Induction around = induceTree(
                    mixed(task), {.options = {.effort = 0.002,
                                              .taughtRows = 0,
                                              .pins = pinsOf(small.tree, *small.basis, small.standing.pinned)}});
                QCOMPARE(around.trees.front().standing.pinned, small.standing.pinned);
            }
            VERIFY_AT_LEAST(done, 60);
            QVERIFY(sameTree(now.found.trees[1].tree, original.trees.front().tree));
        }
    }

    void anEditDropsStarvedSplitsButNoPin() {
        const Induction found = searched(mixed(Task::Regression), "1:size<=0\n2:size<=-5\n3:size<=5", 4);
        VERIFY_CONTAINS(errorOf([&] { editTree(found, 0, {1, Edit::TypeThreshold{"6"}}); }), "node 3 then leaves 0");
        const EditedTree moved =
            editTree(editTree(found, 0, {3, Edit::Unpin()}).found, 0, {1, Edit::TypeThreshold{"6"}});
        QCOMPARE(moved.lostSplits, 1U);
        QCOMPARE(moved.found.trees.front().tree.leaves(), 3U);
        const Rows& training = found.basis->split.training;
        double sum = 0;
        double count = 0;
        for (const Row row : training)
            if (found.basis->features.at(row, 0) > 6) {
                sum += (*found.basis->data->target)[row];
                ++count;
            }
        VERIFY_CLOSE(moved.found.trees.front().tree.find(3)->value, sum / count, 1e-4);

        const TreeReport report = treeReportOf(moved.found.runOf(moved.found.trees.front()), {Format::Report});
        VERIFY_CONTAINS(QString::fromStdString(joined(report.making, " ")), "changed by hand");
        QVERIFY(report.command.empty());
        QCOMPARE(report.scores.table[2][0] + " " + report.scores.table[2][1], "CART 3");
    }

    void adviceIsExactAndBlindToHeldOutRows() {
        const TrainedForest data = mixed(Task::Regression);
        const Induction found = searched(data, "1:size<=0");
        const NodeAdvice advice = adviceOn(found, 0, 1);
        const double whole = squaredErrorOf(data, [](Row) { return 0; });
        const auto gainOf = [&](const Condition& condition) {
            return 1 - squaredErrorOf(data, [&](Row row) {
                           return condition.passes(data.features.at(row, condition.feature));
                       }) / whole;
        };
        VERIFY_AT_LEAST(advice.cuts.size(), 150U);
        double best = 0;
        for (const CutGain& cut : advice.cuts) {
            const double gain = gainOf({.threshold = advice.advisor->thresholdAt(cut, 0)});
            VERIFY_CLOSE(cut.gain, gain, 1e-8);
            best = std::max(best, gain);
        }
        QCOMPARE(advice.rivals.size(), 3U);
        VERIFY_CLOSE(advice.rivals.front().gain, best, 1e-8);
        for (const RatedTest& rival : advice.rivals)
            VERIFY_CLOSE(rival.gain, gainOf(rival.condition), 1e-8);

        const NodeAdvice other = adviceOn(searched(prepareData(withOtherHeldOutRows(data), {}), "1:size<=0"), 0, 1);
        QVERIFY(std::ranges::equal(advice.rivals, other.rivals, {}, &RatedTest::gain, &RatedTest::gain));
        QVERIFY(std::ranges::equal(advice.cuts, other.cuts, {}, &CutGain::gain, &CutGain::gain));
    }

    void theSizesLossesAreThoseThatChoseIt() {
        const TrainedForest data = mixed(Task::Regression);
        const Induction chosen = searched(data, "", std::nullopt);
        const std::vector<SizeLoss>& losses = chosen.sizeLosses;
        VERIFY_CLOSE(losses.front().loss, 1.0, 0.03); // one leaf loses the whole variance
        const SizeLoss own = *std::ranges::find(losses, chosen.size.leaves, &SizeLoss::leaves);
        QVERIFY(own.loss <= std::ranges::min(losses, {}, &SizeLoss::loss).loss + own.error);
        QVERIFY(std::ranges::equal(sizeLossesOf(searched(data, "", 4)), losses, {}, &SizeLoss::loss, &SizeLoss::loss));
    }
};

const bool editingRegistered = registerSuite<EditingTest>("editing");

} // namespace indt::test

#include "editing_test.moc"
