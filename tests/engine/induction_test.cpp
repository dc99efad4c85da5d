#include "support/fixtures.h"
#include "support/suite.h"

#include "base/random.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/run_file.h"
#include "formats/table_text.h"
#include "workflow/cross_validating.h"
#include "workflow/generating.h"
#include "workflow/induction_report.h"

namespace indt::test {

class InductionTest : public QObject {
    Q_OBJECT

    /// A brief search.
    static InductionRequest brief(std::optional<int> depth, std::optional<int> leaves, int taughtRows = 0) {
        return {.options = {depth, leaves, 0.02, taughtRows}};
    }

    static TrainedForest mixed(Task task, const ForestOptions& options = {}) {
        return prepareData(dataFrom(mixedCsv(task)), options);
    }

    /// The class is whether a and b lie on the same side of ½. A third column hints at it, and misleads a greedy tree.
    static std::string parityCsv(int rows) {
        Random random(1);
        std::string csv = "a,b,hint,y\n";
        for (int row = 0; row < rows; ++row) {
            const std::size_t a = random.below(100);
            const std::size_t b = random.below(100);
            const bool same = (a < 50) == (b < 50);
            csv += std::to_string(a) + "," + std::to_string(b) + "," +
                   fixedText(random.normal() + (same ? 0.5 : 0), 3) + (same ? ",same\n" : ",other\n");
        }
        return csv;
    }

    static Forest treesOf(const Induction& found) {
        Forest trees;
        for (const SmallTree& small : found.trees)
            trees.push_back(small.tree);
        return trees;
    }

private slots:
    void bothRecipesHoldAClassThatIsNotTheLikeliest() {
        std::string csv = "channel,y\n";
        for (int row = 0; row < 400; ++row)
            csv += std::string(row < 200 ? "mail," : "video,") + (row < 40 || row >= 390 ? "rare\n" : "usual\n");
        const InductionOptions options{.maxLeaves = 2, .taughtRows = 0};
        const Induction found = induceTree(prepareData(dataFrom(csv), {.testFraction = 0, .balanceClasses = true}),
                                           {Goal::Target, options});
        for (const Recipe recipe : {Recipe::Exact, Recipe::Paper}) {
            const Run run = fitRun(found.runOf(found.trees.front()), {.recipe = recipe});
            const Node& mail = run.reconstruction->trees[0].leafOf(run.forest->schema, run.forest->features, 0);
            QCOMPARE(run.forest->schema.classes[mail.label()], "rare");
            VERIFY_CLOSE(mail.shares.front().probability, (40 + 50.0 / 400) / 201,
                         recipe == Recipe::Exact ? 1e-7 : 0.02);
        }
    }
    void findsWhatGreedMisses() {
        for (const int rows : {400, 40'000}) { // the larger is searched on a sample
            InductionRequest request = brief(2, {});
            request.options.effort = 0.1; // enough for mutations
            const Induction found = induceTree(prepareData(dataFrom(parityCsv(rows)), {.testFraction = 0}), request);
            QCOMPARE(found.trees.front().trainScore, 1.0);
            QVERIFY(found.cart.trainScore < 0.7);
        }
        const Induction found = induceTree(prepareData(dataFrom(parityCsv(400)), {}), brief(2, {}, 400));
        VERIFY_CONTAINS(QString::fromStdString(reportOf(found).remark), "The small tree beats CART: +");
        VERIFY_CONTAINS(QString::fromStdString(verdictOn(found, contenderOf(found, {}), contenderOf(found, 0))),
                        "CART loses to the small tree: −");
        VERIFY_CONTAINS(QString::fromStdString(verdictOn(found, contenderOf(found, 0), contenderOf(found, 0))),
                        "no clear difference");
    }

    void everyTreeKeepsItsSizeAndHasNoIdleSplit() {
        Random random(2);
        for (int round = 0; round < 12; ++round) {
            const Task task = round % 2 == 0 ? Task::Classification : Task::Regression;
            const TrainedForest data = mixed(
                task,
                {.seed = random.next(), .pca = round % 5 == 4, .vote = round % 4 == 2 ? Vote::Soft : Vote::Majority});
            const int depth = 1 + static_cast<int>(random.below(6));
            const int leaves = 1 + static_cast<int>(random.below(20));
            const int taught = round % 3 == 0 ? 200 : 0;
            InductionRequest request = brief(depth, leaves, taught);
            request.options.loss = LossChoice::Errors;
            const Induction found = induceTree(data, request);
            if (taught == 0)
                VERIFY_AT_LEAST(found.trees.front().trainScore, found.cart.trainScore - 1e-4); // leaves lie on a grid
            for (const SmallTree& small : found.trees) {
                const Tree& tree = small.tree;
                QVERIFY(tree.depth() <= depth && std::cmp_less_equal(tree.leaves(), leaves));
                const std::vector<RowCounts> counts = countRows(tree, small.basis->labelled(data.split.training));
                for (const Node& node : tree.nodes()) {
                    const RowCounts& own = counts[tree.positionOf(node)];
                    if (node.isLeaf()) {
                        QVERIFY(own.rows > 0);
                        QVERIFY(task == Task::Regression || own.byClass[node.label()] == std::ranges::max(own.byClass));
                    } else if (const Node* pair = &tree.nodes()[node.left]; pair[0].isLeaf() && pair[1].isLeaf()) {
                        QVERIFY(pair[0].value != pair[1].value);
                    }
                }
            }
            const Run run = found.runOf(found.trees.front());
            saveRun(run, scratchFile("induced.indt"));
            QVERIFY(sameForest(openRun(scratchFile("induced.indt")).forest->trees, run.forest->trees));
            QCOMPARE(evaluate(fitRun(run, {})).exact.trees, 1U);
        }
    }

    void oneSeedGivesOneResultHoweverItIsRun() {
        const TrainedForest data = mixed(Task::Regression);
        InductionRequest request = brief({}, 12, 300);
        request.options.effort = 0.1; // enough for every kind of proposal
        request.options.proposals.network = true;
        request.threads = 1;
        const Forest alone = treesOf(induceTree(data, request));
        int looks = 0;
        request.threads = 3;
        request.observer = [&](const Induction& found) { looks += found.trees.empty() ? 0 : 1; };
        const Induction watched = induceTree(data, request);
        QVERIFY(sameForest(treesOf(watched), alone));
        VERIFY_AT_LEAST(looks, 1);
    }

    void heldOutRowsSteerNothing() {
        const Run run = trainForest(dataFrom(mixedCsv(Task::Regression)), {});
        const Run other = trainForest(withOtherHeldOutRows(*run.forest), {});
        for (const Goal goal : {Goal::Target, Goal::Forest}) {
            InductionRequest request = brief({}, 6, 300);
            request.goal = goal;
            const Induction found = induceTree(*run.forest, request);
            const Induction misled = induceTree(*other.forest, request);
            QVERIFY(sameForest(treesOf(found), treesOf(misled)));
            QVERIFY(sameTree(found.cart.tree, misled.cart.tree));
            QVERIFY(found.trees.front().heldOut.forest > 0.5 && misled.trees.front().heldOut.forest < 0);
        }
    }

    void aSummaryOfOneSmallTreeIsThatTree() {
        const Run run = trainForest(dataFrom(mixedCsv(Task::Classification)), {.trees = 1, .depth = 2});
        InductionRequest request = brief({}, 4, 300);
        request.goal = Goal::Forest;
        const Induction found = induceTree(*run.forest, request);
        QCOMPARE(found.trees.front().trainScore,
                 score(run.forest->trees, run.forest->labelled(run.forest->split.training)).forest);
        VERIFY_AT_LEAST(found.trees.front().fidelity, 0.98);
        QCOMPARE(found.forest.forest, evaluate(run).original.forest);
    }

    void aStoppedSearchReturnsItsBestSoFar() {
        std::stop_source stop;
        InductionRequest request = brief({}, 8);
        request.options.effort = 1'000;
        double shown = 0;
        request.observer = [&](const Induction& found) {
            shown = found.trees.front().trainScore;
            stop.request_stop();
        };
        const Induction found = induceTree(mixed(Task::Classification), request, {stop.get_token()});
        QVERIFY(found.stopped && shown > 0.8);
        VERIFY_AT_LEAST(found.trees.front().trainScore, shown);
        VERIFY_CONTAINS(QString::fromStdString(caveatsOf(found).back()), "stopped");
    }

    void classWeightsFindTheRareClass() {
        std::string csv = "x,y\n"; // a fifth of the rows past 80 are rare, and no others
        for (int row = 0; row < 500; ++row)
            csv += std::to_string(row % 100) + (row % 100 >= 80 && row < 100 ? ",rare\n" : ",usual\n");
        const auto treeFor = [&](bool balanced) {
            InductionRequest request = brief({}, 4);
            request.options.loss = LossChoice::Errors;
            return induceTree(prepareData(dataFrom(csv), {.testFraction = 0, .balanceClasses = balanced}), request)
                .trees.front()
                .tree;
        };
        QCOMPARE(treeFor(false).leaves(), 1U);
        QCOMPARE(treeFor(true).leaves(), 2U);
        QCOMPARE(treeFor(true).nodes().front().test.threshold(), 79.0);
        const CrossValidation found =
            crossValidate(dataFrom(csv), 2, {.forest = {.balanceClasses = true}, .induction = brief({}, 1).options});
        QCOMPARE(figuresOf(found.induced, found.measures.front()),
                 (std::vector{0.5, 0.5})); // one leaf's balanced accuracy
    }

    void alternativesUseOtherColumnsAndNoForbiddenOne() {
        std::string csv = "first,twin,noise,y\n";
        for (int row = 0; row < 100; ++row)
            csv += std::to_string(row % 10) + "," + std::to_string(row % 10 * 3) + "," + std::to_string(row * 7 % 13) +
                   (row % 10 < 4 ? ",p\n" : ",q\n");
        const TrainedForest data = prepareData(dataFrom(csv), {});
        InductionRequest request = brief({}, 2);
        const Forest twins = treesOf(induceTree(data, request));
        QCOMPARE(twins.size(), 2U);
        QCOMPARE(twins[0].nodes()[0].test.feature() + twins[1].nodes()[0].test.feature(), 1);

        request.options.taughtRows = 100;
        request.options.forbidden = {"First", "noise"};
        const Induction found = induceTree(data, request);
        QCOMPARE(found.trees.size(), 1U);
        for (const SmallTree& small : {found.trees.front(), found.cart})
            QCOMPARE(columnsOf(small), std::vector<std::string>{"twin"});
        request.options.forbidden.emplace_back("twin");
        QCOMPARE(induceTree(data, request).trees.front().tree.leaves(), 1U);
        request.options.forbidden = {"y"};
        VERIFY_CONTAINS(errorOf([&] { induceTree(data, request); }), "--forbid \"y\" is not a column that trees test");
    }

    /// The expected ends are from the published formula, and from SciPy's t interval.
    void pairedIntervalsMatchWorkedExamples() {
        const Schema classes{.classes = {"wrong", "right"}};
        const auto ofAccuracy = [&](std::size_t rows, std::ptrdiff_t wins, std::ptrdiff_t losses) {
            const std::vector<double> truth(rows, 1);
            std::vector<double> first = truth;
            std::vector<double> second = truth;
            std::fill_n(second.begin(), wins, 0);
            std::fill_n(first.rbegin(), losses, 0);
            return pairedDifference(first, second, {classes, {}, truth, allRows(rows)});
        };
        QVERIFY(!ofAccuracy(154, 1, 0).isClear());
        QVERIFY(!ofAccuracy(9, 9, 0).isClear());
        QCOMPARE(ofAccuracy(100, 20, 5).difference, 0.15);
        VERIFY_CLOSE(ofAccuracy(100, 20, 5).low, 0.051379, 1e-5);
        VERIFY_CLOSE(ofAccuracy(100, 20, 5).high, 0.242739, 1e-5);

        std::array<std::vector<double>, 3> values;
        for (int row = 0; row < 12; ++row) {
            values[0].push_back(row);
            values[1].push_back(row + (row % 2 == 0 ? 0.5 : -0.5));
            values[2].push_back(row + row % 3);
        }
        const PairedDifference lead =
            pairedDifference(values[1], values[2], {{.task = Task::Regression}, {}, values[0], allRows(12)});
        VERIFY_CLOSE(lead.low, 0.024229, 2e-4);
        VERIFY_CLOSE(lead.high, 0.213533, 2e-4);
    }

    /// Against DeLong's formula as it is published, with every pair of rows compared.
    void theAucIntervalIsDeLongs() {
        constexpr std::size_t each = 150;
        Random random(5);
        std::vector<double> truth(2 * each);
        std::array<std::vector<double>, 2> probabilities;
        for (std::size_t row = 0; row < truth.size(); ++row) {
            truth[row] = row < each ? 0 : 1;
            const double shared = random.unit() + truth[row] / 3;
            for (std::vector<double>& own : probabilities) {
                const double second = std::round(4 * (shared + random.unit())) / 10; // with ties
                own.insert(own.end(), {1 - second, second});
            }
        }
        std::array leads{std::vector<double>(each), std::vector<double>(each)};
        for (std::size_t other = 0; other < each; ++other)
            for (std::size_t own = 0; own < each; ++own)
                for (const std::size_t model : {0, 1}) {
                    const double gap = probabilities[model][2 * (each + own) + 1] - probabilities[model][2 * other + 1];
                    const double win = (model == 0 ? 1 : -1) * (gap > 0 ? 1 : gap == 0 ? 0.5 : 0) / each;
                    leads[0][other] += win;
                    leads[1][own] += win;
                }
        const double error =
            std::hypot(statisticsOf(leads[0]).deviation, statisticsOf(leads[1]).deviation) / std::sqrt(each);
        const PairedDifference lead = aucDifference(probabilities[0], probabilities[1],
                                                    {{.classes = {"a", "b"}}, {}, truth, allRows(truth.size())});
        VERIFY_CLOSE(lead.difference, statisticsOf(leads[0]).mean, 1e-12);
        VERIFY_CLOSE((lead.high - lead.difference) / error, 1.96, 0.01);
    }

    void leavesStateTheirRows() {
        const auto exported = [](const std::string& csv, Format format) {
            const Induction found =
                induceTree(prepareData(dataFrom(csv, {.keep = {"x"}}), {.testFraction = 0}), brief({}, 2));
            return QString::fromStdString(exportBytes(found.runOf(found.trees.front()), {format}));
        };
        VERIFY_CONTAINS(exported("x,y\n1,a\n1,a\n1,b\n2,b\n2,b\n", Format::Rules),
                        "if x ≤ 1 then y = a\n#   3 training rows (a: 67%, b: 33%)\n");
        const std::string far = "x,y\n1,1000000001.5\n1,1000000003.5\n2,1000000020.1\n2,1000000020.1\n2,1000000020.1\n";
        VERIFY_CONTAINS(exported(far, Format::Rules), "#   2 training rows (mean 1000000002.5 ± 1)\n");
        VERIFY_CONTAINS(exported(far, Format::Dot), "3 training rows (mean 1000000020.1 ± 0)");
    }

    void aSmallTreesRulesSayNothingTwice() {
        std::string csv = "x,y\n";
        for (int row = 0; row < 80; ++row)
            csv += std::array{"1,a\n", "2,b\n", "3,c\n", "?,d\n"}[row % 4];
        const TrainedForest data = prepareData(dataFrom(csv), {});
        const Tree tree({{1, Test::atMost(0, 2.5, true)},
                         {2, Test::atMost(0, 1.5, true)},
                         {.index = 3, .value = 2},
                         {4, Test::isPresent(0)},
                         {.index = 5, .value = 1},
                         {.index = 8, .value = 0},
                         {.index = 9, .value = 3}});
        const auto rules =
            QString::fromStdString(exportBytes(withTrees(data, {tree}, Origin::Induced), {Format::Rules}));
        for (const char* rule : {"if x ≤ 1.5 then y = a", "if x is missing then y = d", "if 1.5 < x ≤ 2.5 then y = b",
                                 "if x > 2.5 then y = c"})
            VERIFY_CONTAINS(rules, rule);
    }

    void foldsAreEvenAndEachIsScoredAsOneSplit() {
        const auto data = sample("iris");
        const Settings settings{.induction = brief(2, {}).options};
        const CrossValidation found = crossValidate(data, 5, settings);
        RowSplit split;
        std::array<std::array<int, 3>, 5> counts{};
        for (Row row = 0; row < data->rows(); ++row) {
            ++counts[found.foldOfRow[row]][static_cast<std::size_t>((*data->target)[row])];
            (found.foldOfRow[row] == 3 ? split.heldOut : split.training).push_back(row);
        }
        for (const auto& fold : counts)
            QCOMPARE(fold, (std::array{10, 10, 10}));
        const Induction one = induceTree(prepareData(data, split, {}), brief(2, {}));
        QCOMPARE(found.induced[3].forest, one.trees.front().heldOut.forest);
        QCOMPARE(found.induced[3].auc, one.trees.front().heldOut.auc);
        QCOMPARE(found.cart[3].forest, one.cart.heldOut.forest);
        QCOMPARE(found.forest[3].forest, one.forest.forest);
        VERIFY_CONTAINS(errorOf([&] { crossValidate(dataFrom("x,y\n1,a\n1,b\n"), 3, settings); }), "fewer --folds");
    }

    void puzzlingFiguresAreExplained() {
        std::string csv = "x,y\n"; // all targets but two are equal
        for (int row = 0; row < 60; ++row)
            csv += std::to_string(row * 37 % 101) + (row < 2 ? ",5.3\n" : ",0.1\n");
        const auto data = dataFrom(csv, {.task = Task::Regression});
        const auto caveatsWith = [&](int taughtRows) {
            const Induction found = induceTree(prepareData(data, {.testFraction = 0}), brief({}, 4, taughtRows));
            return QString::fromStdString(joined(caveatsOf(found), " "));
        };
        VERIFY_CONTAINS(caveatsWith(3000), "guards against fitting noise");
        QVERIFY(!caveatsWith(0).contains("noise"));
        const std::array sets{crossValidate(data, 3, {.induction = brief({}, 2).options})};
        VERIFY_CONTAINS(QString::fromStdString(reportOf(sets, Deviations::Beside).remark), "R² is undefined");
    }

    void aTablesCellsStayText() {
        const TextTable table{{"data", "R²"}, {"=a_b|c,<d>", "1 ± 2%"}};
        QCOMPARE(tabulate(table, TableFormat::Csv), "data,R²\n\"'=a_b|c,<d>\",1 ± 2%\n");
        QCOMPARE(tabulate(table, TableFormat::Markdown), "| data | R² |\n|---|--:|\n| =a\\_b\\|c,\\<d\\> | 1 ± 2% |\n");
        VERIFY_CONTAINS(QString::fromStdString(tabulate(table, TableFormat::Latex)),
                        R"(=a\_b\textbar{}c,\textless{}d\textgreater{} & 1 $\pm$ 2\% \\)");
    }
};

const bool inductionRegistered = registerSuite<InductionTest>("induction");

} // namespace indt::test

#include "induction_test.moc"
