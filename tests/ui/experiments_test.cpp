#include "support/suite.h"
#include "ui/driver.h"

#include "base/text.h"
#include "diagram/node_text.h"
#include "plots/chart_view.h"
#include "plots/disk_view.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QSettings>

namespace indt::test {

/// The Experiments tab, and the settings that it is there to compare.
class ExperimentsTest : public QObject {
    Q_OBJECT

    static QTableView& rowsOf(Driver& user) { return user.get<QTableView>("experiments"); }

    /// The cells under a heading, with bars between.
    static QString columnOf(const QTableView& table, const QString& heading) {
        const QAbstractItemModel& model = *table.model();
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            for (int row = 0; row < model.rowCount() && model.headerData(column, Qt::Horizontal) == heading; ++row)
                cells << model.index(row, column).data().toString();
        return cells.join('|');
    }

    static void clickRow(Driver& user, int row, int x = 110, Qt::KeyboardModifiers keys = {}) {
        QTest::mouseClick(rowsOf(user).viewport(), Qt::LeftButton, keys,
                          {x, rowsOf(user).rowViewportPosition(row) + rowsOf(user).rowHeight(row) / 2});
        user.settle();
    }

    static QString namesIn(const ui::ChartView& plot) {
        QStringList names;
        for (int graph = 0; graph < plot.graphCount(); ++graph)
            names << plot.graph(graph)->name();
        names.removeAll("");
        return names.join('|');
    }

    /// An exact fit, and then a poor one of the same forest.
    static void fitTwice(Driver& user) {
        user.click("breast_cancer");
        user.enter("trees", "3");
        user.trainAndFit();
        user.choose("recipe", "As in the paper");
        user.click("moreNetworks");
        user.enter("epochs", "40");
        user.click("fit");
        user.trigger("stopAction");
        user.showTab("Experiments");
    }

    static void vary(Driver& user, const char* setting, const char* values) {
        auto& combo = user.get<QComboBox>("varied"); // the last row, which is free
        auto& edit = user.get<QLineEdit>("variedValues");
        combo.setCurrentIndex(combo.findData(setting));
        edit.setText(values);
    }

    static void openSweeps(Driver& user, const char* coordinates) {
        user.click("iris");
        user.enter("trees", "2");
        user.click("train");
        user.showTab("Experiments");
        user.showTab("Sweep");
        user.window.findChildren<QLineEdit*>("variedValues").front()->setText(coordinates);
    }

private slots:
    void init() { QSettings().clear(); }

    void everyFitIsARowWithWhatSetsItApart() {
        Driver user;
        new QAbstractItemModelTester(rowsOf(user).model(), &user.window);
        fitTwice(user);
        QCOMPARE(columnOf(rowsOf(user), "Recipe"), "exact|paper");
        QCOMPARE(columnOf(rowsOf(user), "Most epochs"), "auto|40");
        QCOMPARE(columnOf(rowsOf(user), "Method"), "");
        QVERIFY(columnOf(rowsOf(user), "Threshold error").startsWith("0|0."));
        auto& overlay = user.get<ui::ChartView>("overlay");
        QCOMPARE(namesIn(overlay), "Fit 1 (exact)|Fit 2 (paper, epochs 40)");
        clickRow(user, 0, 10); // its tick
        QCOMPARE(namesIn(overlay), "Fit 2");
        QVERIFY(overlay.isVisible() && user.document().run().fit->options.recipe == Recipe::Paper);

        clickRow(user, 0);
        QVERIFY(!user.diagram().isVisible());
        user.click("showFitsTrees");
        VERIFY_CONTAINS(user.textOf("fitStatus"), "Fit 1: 3 of 3 trees");
        QCOMPARE(user.get<QComboBox>("recipe").currentText(), "Exact");
        QCOMPARE(user.viewer().pair()->comparison.exactNodes, user.viewer().pair()->trees[Original].size());
        user.showTab("Trees");
        QVERIFY(user.diagram().isVisible());
    }

    void twoFitsOfOneForestStandSideBySide() {
        Driver user;
        fitTwice(user);
        const Forest poor = user.document().run().reconstruction->trees;
        clickRow(user, 0);
        clickRow(user, 1, 110, Qt::ControlModifier);
        user.click("sideBySide");
        user.trigger("nextTreeAction");
        const TreePair& pair = *user.viewer().pair();
        QVERIFY(sameForest({pair.trees[0], pair.trees[1]}, {user.document().run().forest->trees[1], poor[1]}));
        QCOMPARE(pair.titles[1], "Fit 2 (paper, epochs 40)");
        QCOMPARE(ui::subtitleOf(pair, Original), "every node exact");
        QCOMPARE(user.diagram().scene()->levelOf(pair.comparison.nodes[0], Original), 0);
        VERIFY_AT_LEAST(user.diagram().scene()->levelOf(pair.comparison.nodes[0], Reconstructed), 1);
        user.click("leaveGuest");
        QCOMPARE(user.viewer().pair()->titles[0], "Original tree 2");

        user.enter("depth", "2");
        user.trainAndFit();
        clickRow(user, 0);
        clickRow(user, 2, 110, Qt::ControlModifier);
        QVERIFY(!user.get("sideBySide").isEnabled());
        VERIFY_CONTAINS(user.get("sideBySide").toolTip(), "different forests");
    }

    void rowsAreRenamedRemovedSavedAndReopened() {
        Driver user;
        fitTwice(user);
        user.enter("depth", "2");
        user.trainAndFit();
        user.click("fit");
        clickRow(user, 1);
        const Forest poor = user.document().run().reconstruction->trees;
        user.click("renameFit");
        auto* editor = rowsOf(user).findChild<QLineEdit*>();
        QTest::keyClicks(editor, "=<b>poor");
        QTest::keyClick(editor, Qt::Key_Return);
        user.settle();
        clickRow(user, 3);
        user.click("removeFits");
        QVERIFY(!user.document().run().fit);
        user.click("restoreFits");
        QVERIFY(user.document().run().fit);
        clickRow(user, 2);
        user.click("removeFits");
        const QString figures = columnOf(rowsOf(user), "Seconds") + columnOf(rowsOf(user), "Loss");
        user.trigger("saveAction");
        QVERIFY(user.pickFile(scratchFile("rows.indt")));
        QVERIFY(!user.window.isWindowModified());

        user.open(scratchFile("rows.indt"));
        user.showTab("Experiments");
        QCOMPARE(columnOf(rowsOf(user), "Fit"), "Fit 1|=<b>poor|Fit 4");
        QCOMPARE(columnOf(rowsOf(user), "Depth"), "5|5|2");
        QCOMPARE(columnOf(rowsOf(user), "Seconds") + columnOf(rowsOf(user), "Loss"), figures);
        clickRow(user, 1);
        QVERIFY(sameForest(user.document().run().reconstruction->trees, poor));
        clickRow(user, 0, 110, Qt::ControlModifier);
        QVERIFY(user.get("sideBySide").isEnabled() && !user.window.isWindowModified());
        user.click("saveFitsTable");
        QVERIFY(user.pickFile(scratchFile("fits.csv")));
        VERIFY_CONTAINS(contentOf(scratchFile("fits.csv")), "\n'=<b>poor,5,paper,40,");
    }

    void aSweepFillsATableAndAPlotAndIsSaved() {
        Driver user;
        openSweeps(user, "binary, hyperbolic");
        vary(user, "depth", "2, 3");
        user.enter("seeds", "2");
        user.click("sweep");
        auto& table = user.get<QTableView>("sweepTable");
        QCOMPARE(columnOf(table, "Depth"), "2|3|2|3");
        QCOMPARE(columnOf(table, "Exact trees"), "2 ± 0|2 ± 0|2 ± 0|2 ± 0");
        QCOMPARE(namesIn(user.get<ui::ChartView>("sweepPlot")), "binary|hyperbolic");
        QCOMPARE(columnOf(rowsOf(user), "Seed"), "0|1|0|1|0|1|0|1");
        user.click("saveSweepTable");
        QVERIFY(user.pickFile(scratchFile("sweep.tex")));
        VERIFY_CONTAINS(contentOf(scratchFile("sweep.tex")), "hyperbolic & 3 & 2 $\\pm$ 0");
        user.saveFigure("saveSweepPlot", 12, scratchFile("sweep.svg"));
        VERIFY_CONTAINS(contentOf(scratchFile("sweep.svg")), ">depth<");

        const QString epochs = columnOf(table, "Epochs");
        user.trigger("saveAction");
        QVERIFY(user.pickFile(scratchFile("sweep.indt")));
        user.trigger("closeAction");
        user.open(scratchFile("sweep.indt"));
        QCOMPARE(columnOf(table, "Epochs"), epochs);
        QCOMPARE(rowsOf(user).model()->rowCount(), 8);
    }

    void aStoppedSweepKeepsItsFinishedCells() {
        Driver user;
        openSweeps(user, "path");
        user.choose("recipe", "As in the paper");
        vary(user, "epochs", "5, 1000000");
        user.press("sweep");
        QTRY_VERIFY(user.document().notebook().sweep);
        user.click("stop");
        QCOMPARE(columnOf(user.get<QTableView>("sweepTable"), "Loss").count('|'), 0);
        VERIFY_CONTAINS(user.textOf("sweepRemark"), "1 of 2 cells finished");
        QCOMPARE(rowsOf(user).model()->rowCount(), 3);
    }

    void aPlotWithoutALegendFillsItsView() {
        Driver user;
        openSweeps(user, "binary, path");
        user.enter("seeds", "1");
        user.click("sweep");
        auto& plot = user.get<ui::ChartView>("sweepPlot");
        plot.replot();
        VERIFY_AT_LEAST(plot.axisRect(0)->width(), plot.width() / 2);
    }

    void aBadSweepNamesTheControlAndThePapersTableTakesTheOptions() {
        Driver user;
        openSweeps(user, "binary, polar");
        user.click("sweep");
        VERIFY_CONTAINS(user.textOf("failure"), "“Coordinates” is \"polar\"");
        user.click("moreNetworks");
        user.enter("epochs", "3");
        user.enter("seeds", "1");
        user.click("paperTable");
        QCOMPARE(columnOf(user.get<QTableView>("sweepTable"), "Model"), "original|single|Meta-SGD|single|Meta-SGD");
        QVERIFY(columnOf(rowsOf(user), "Epochs").startsWith("3|3|"));
    }

    void theEncodingTabShowsTheCoordinatesAndTheDisk() {
        Driver user;
        fitTwice(user);
        user.showTab("Trees");
        user.showTab("Encoding");
        user.choose("coordinates", "Poincaré");
        QCOMPARE(user.get<QTableView>("matrix").model()->index(0, 1).data(), "−0.537, 0.000"); // tanh 0.6
        VERIFY_CONTAINS(user.textOf("encodingCaption"), "still has binary");
        auto& disk = user.get<ui::DiskView>("disk");
        QTest::mouseClick(&disk, Qt::LeftButton, {}, disk.pointOf(3).toPoint());
        QCOMPARE(user.viewer().selected(), 3U);
        const ui::Scene& scene = *user.diagram().scene();
        const int level = scene.levelOf(*scene.pair().comparison.find(3), Reconstructed);
        VERIFY_AT_LEAST(level, 1);
        QCOMPARE(disk.grab().toImage().pixelColor(disk.pointOf(3).toPoint()), ui::theme().errors[level]);
    }

    void thePanelSaysWhatASettingWillNotDo() {
        Driver user;
        user.click("iris");
        user.click("moreNetworks");
        QVERIFY(user.get("lossWeightsHint").isVisible());
        user.choose("networks", "One");
        QVERIFY(!user.get("lossWeightsHint").isVisible());

        std::string csv = "x,y\n"; // each split takes off one row
        for (int row = 0; row < 40; ++row)
            csv += std::to_string(row) + "," + exactText(std::pow(4, row)) + "\n";
        user.open(writeScratch("chain.csv", csv));
        user.enter("depth", "40");
        user.click("moreForest");
        user.click("no-bootstrap");
        user.click("train");
        user.choose("coordinates", "Index");
        QTRY_VERIFY(user.textOf("fitAdvice").contains("cannot be exact"));
        user.choose("coordinates", "Path");
        QCOMPARE(user.textOf("fitAdvice"), "");
    }

    void oneClickLetsAMetaModelLearnFromMoreTrees() {
        Driver user;
        user.click("wine");
        user.enter("depth", "3");
        user.choose("method", "α-MAML");
        user.click("moreNetworks");
        user.enter("epochs", "400");
        user.enter("steps", "1");
        user.trainAndFit();
        user.showTab("Adapt");
        user.click("adapt");
        const std::size_t before = user.document().result().adaptation->meta.beforeSolve.trees;
        user.click("learnMore");
        VERIFY_AT_LEAST(user.document().result().adaptation->meta.beforeSolve.trees, before + 5);
        QCOMPARE(user.get<QSpinBox>("extra-trees").value(), 400);
        QVERIFY(!user.get("learnMore").isVisible());
    }

    void thePapersRecipeShowsRollbacksAndNoSolve() {
        Driver user;
        user.click("iris");
        user.enter("trees", "2");
        user.choose("method", "α-MAML");
        user.choose("recipe", "As in the paper");
        user.click("moreNetworks");
        user.enter("epochs", "300");
        user.enter("learning-rate", "0.01");
        user.trainAndFit();
        user.showTab("Loss");
        const std::vector<int>& rollbacks = user.document().run().fit->history.rollbacks;
        QVERIFY(!rollbacks.empty());
        auto& plot = user.get<ui::ChartView>("plot");
        VERIFY_CONTAINS(namesIn(plot), "rollback");
        QCOMPARE(plot.graph(4)->dataCount(), std::ssize(rollbacks));
        QCOMPARE(plot.graph(4)->dataMainKey(0), rollbacks.front());
        for (const QAbstractButton* step : user.window.findChildren<QAbstractButton*>("step")) {
            QCOMPARE(step->isVisible(), step->text() != "solve");
            QCOMPARE(step->isChecked(), step->text() == "3");
        }
    }
};

const bool experimentsRegistered = registerSuite<ExperimentsTest>("experiments");

} // namespace indt::test

#include "experiments_test.moc"
