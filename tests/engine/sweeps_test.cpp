#include "support/fixtures.h"
#include "support/suite.h"

#include "formats/notebook_tensors.h"
#include "formats/run_file.h"
#include "workflow/published.h"
#include "workflow/sweep_report.h"
#include "workflow/sweeping.h"

namespace indt::test {

/// Fits' figures, sweeps over them, and the notebook that keeps both.
class SweepsTest : public QObject {
    Q_OBJECT

    static constexpr FitOptions poor{.recipe = Recipe::Paper, .epochs = 30};

    static Experiment rowFor(const Run& run) { return experimentOf(run, evaluate(run)); }

private slots:
    void thresholdErrorAndReroutedRowsOnAWorkedExample() {
        const Run run = trainForest(dataFrom("x,z,y\n1,0,a\n2,1,a\n3,0,b\n4,1,b\n"), {.trees = 1, .testFraction = 0});
        const Schema& schema = run.forest->schema;
        const auto stump = [](int column, double cut) {
            return Tree({{1, Test::atMost(column, cut)}, {2}, {.index = 3, .value = 1}});
        };
        const Forest original(3, stump(0, 2.5));
        const Forest decoded{stump(0, 2.5), stump(0, 3.5), stump(1, 0.5)};
        VERIFY_CLOSE(thresholdError(original, decoded, schema), std::sqrt(0.5) / schema.features[0].spread.deviation,
                     1e-12);
        QVERIFY(std::isnan(thresholdError({original[0]}, {decoded[2]}, schema)));
        for (std::size_t tree = 0; tree < 3; ++tree)
            QCOMPARE(countReroutedRows(original[tree], decoded[tree], run.forest->labelled(run.forest->split.training)),
                     tree);
    }

    void reroutedIsWhatTheDiagramsCount() {
        for (const Task task : {Task::Classification, Task::Regression}) {
            const Run run = fitted(dataFrom(mixedCsv(task, 200)), {.trees = 4}, poor);
            double rerouted = 0;
            for (std::size_t tree = 0; tree < 4; ++tree)
                rerouted += static_cast<double>(compareTrees(run.forest->trees[tree], run.reconstruction->trees[tree],
                                                             run.forest->labelled(allRows(200)))
                                                    .reroutedRows);
            QVERIFY(rerouted > 0);
            QCOMPARE(figuresOf(run, evaluate(run))[Figure::Rerouted], rerouted / 800);
        }
    }

    void aSpikeCountsOnceHoweverItRings() {
        std::vector<LossPoint> points;
        for (const float loss : {9.0F, 1.0F, 9.0F, 11.0F, 3.0F, 12.0F, 0.5F, 6.0F})
            points.push_back({static_cast<int>(points.size()), {loss, 0, 0}});
        QCOMPARE(meanSpikes({{Curve(points), Curve()}}), 1.0);
    }

    void aCellIsTheMeanOfSeparateFits() {
        const auto data = sample("wine");
        const Sweep sweep = runSweep({.data = data,
                                      .settings = {.forest = {.trees = 2, .seed = 7}, .fitting = poor},
                                      .variations = {variationOf("depth", "2,3"), variationOf("omega", "10, 30")},
                                      .seeds = 2});
        QCOMPARE(sweep.cells.size(), 4U);
        QCOMPARE(sweep.cells[2].values, (std::vector<std::string>{"3", "10"}));
        FitOptions options = poor;
        options.omega = 10;
        const double a = fitted(data, {.trees = 2, .depth = 3, .seed = 7}, options).fit->loss;
        const double b = fitted(data, {.trees = 2, .depth = 3, .seed = 8}, options).fit->loss;
        QCOMPARE(sweep.cells[2][Figure::Loss].mean, (a + b) / 2);
        QCOMPARE(sweep.cells[2][Figure::Loss].deviation, std::abs(a - b) / std::sqrt(2));
    }

    void aMeanAndItsDeviationHaveTheSameDecimals() {
        const auto textOf = [](Figure figure, double mean, double deviation) {
            SweepCell cell{{}, std::vector<Figures>(3)};
            for (const int side : {-1, 0, 1})
                cell.samples[side + 1][figure] = mean + side * deviation;
            return reportOf({.cells = {cell}}, Deviations::Beside, {&figure, 1}).table[1][0];
        };
        QCOMPARE(textOf(Figure::Epochs, 69, 32.24), "69.0 ± 32.2");
        QCOMPARE(textOf(Figure::Epochs, 3000, 0), "3000 ± 0");
        QCOMPARE(textOf(Figure::ExactShare, 0.982, 0.0064), "98.2 ± 0.6");
        QCOMPARE(textOf(Figure::Loss, 0.0493, 0.00033), "0.0493 ± 0.0003");
        QCOMPARE(textOf(Figure::Loss, 5.2e-5, 1.1e-5), "5.2e-05 ± 1e-05");
    }

    void onOneForestTheSeedsChangeTheNetworks() {
        const Run grown = trainForest(sample("wine"), {.trees = 2, .seed = 4});
        const Sweep sweep = runSweep({.forest = grown.forest, .settings = {.fitting = poor}, .seeds = 2});
        FitOptions second = poor;
        second.seed = 5;
        QCOMPARE(sweep.cells[0].samples[0][Figure::Loss], fitRun(grown, poor).fit->loss);
        QCOMPARE(sweep.cells[0].samples[1][Figure::Loss], fitRun(grown, second).fit->loss);
    }

    void valuesAreReadAsPeopleWriteThem() {
        for (const char* text :
             {"1:1:1,1:10:1", "1,1,1;1,10,1", "\"1,1,1\",\"1,10,1\"", "1,1,1,1,10,1", "1/1/1 1/10/1"})
            QCOMPARE(variationOf("loss-weights", text).values, (std::vector<std::string>{"1,1,1", "1,10,1"}));
        QCOMPARE(variationOf("prune", "no,yes").values.size(), 2U);
        QCOMPARE(variationOf("width", "auto,16").values.size(), 2U);
        VERIFY_CONTAINS(errorOf([] { variationOf("loss-weights", "1,1,1,2"); }), "three numbers");
        VERIFY_CONTAINS(errorOf([] { variationOf("omega", "3,3"); }), "twice");
        VERIFY_CONTAINS(errorOf([] { variationOf("target", "a,b"); }), "cannot be varied");
    }

    void noRowClaimsASettingThatItsMethodIgnores() {
        SweepPlan plan{.data = sample("iris"),
                       .settings = {.forest = {.trees = 1}, .fitting = poor},
                       .variations = {variationOf("networks", "three,one"), variationOf("method", "single,shared")},
                       .seeds = 1};
        QCOMPARE(runSweep(plan).cells.size(), 3U);
        plan.variations.back().values = {"shared"};
        VERIFY_CONTAINS(errorOf([&] { runSweep(plan); }), "--networks one means nothing");
    }

    void onlyThePapersOwnSetsGetItsFigures() {
        QCOMPARE(paperSetLike(*sample("wine")), ""); // another set of that name
        const auto likePima = dataFrom(numericCsv(768, 8));
        QCOMPARE(paperSetLike(*likePima), "pima");
        QCOMPARE(paperSetLike(*dataFrom(numericCsv(767, 8))), "");
        const TextTable table = reportOf(runSweep(paperPlan(likePima, {.fitting = {.epochs = 1}}))).table;
        QCOMPARE(table[0][4] + table[0][5], "RFpublished");
        QCOMPARE(table[1][5] + table[2][5] + table[3][5] + table[4][5], "0.700.660.72");
    }

    void aNotebookComesBackWholeAndStoresEachForestAndTheDataOnce() {
        const auto data = dataFrom(mixedCsv(Task::Classification));
        const Run other = fitted(data, {.trees = 2, .depth = 2, .pca = true}, {.method = Method::Shared});
        const Run own = fitted(data, {.trees = 3, .depth = 3});
        const std::array runs{other, own, fitRun(other, poor), fitted(sample("diabetes"), {.trees = 1}, poor)};
        Notebook notebook;
        for (const Run& run : runs)
            notebook.add(rowFor(run));
        const std::string bytes = writeSafetensors(tensorsOf(own, notebook));
        const Tensors file = readSafetensors(bytes);
        const Run run = runOf(file);
        const Notebook opened = getNotebook(file, run);
        QVERIFY(writeSafetensors(tensorsOf(run, opened)) == bytes);
        const std::vector<Experiment>& rows = opened.experiments;
        QVERIFY(rows[1].isOf(run) && rows[0].forest == rows[2].forest &&
                rows[0].forest->data->target == run.forest->data->target);
        for (std::size_t at = 0; at < runs.size(); ++at)
            QVERIFY(sameForest(decodeForest(*rows[at].fit->model, rows[at].forest->schema, 1).trees,
                               runs[at].reconstruction->trees));

        for (const auto& [right, wrong] : {std::pair{"\"forest\":1", "\"forest\":9"},
                                           {"\"number\":3", "\"number\":1"},
                                           {"\"forest\":1", "\"forest\":2"},
                                           {"\"open\":false", "\"open\":true"}}) {
            Tensors altered = file;
            std::string& list = altered.metadata["experiments"];
            list = QString::fromStdString(list).replace(right, wrong).toStdString();
            QVERIFY(!errorOf([&] { getNotebook(altered, run); }).isEmpty());
        }
    }

    void aSavedNotebookKeepsOpening() {
        Notebook notebook;
        openRun(projectFile("tests/fixtures/version-2-experiments.indt"), 0, {}, &notebook);
        QCOMPARE(notebook.sweep->cells.size(), 5U);
        QCOMPARE(notebook.experiments.size(), 6U);
        for (const Experiment& row : notebook.experiments)
            QVERIFY(sameForest(decodeForest(*row.fit->model, row.forest->schema, 1).trees, row.forest->trees));
    }
};

const bool sweepsRegistered = registerSuite<SweepsTest>("sweeps");

} // namespace indt::test

#include "sweeps_test.moc"
