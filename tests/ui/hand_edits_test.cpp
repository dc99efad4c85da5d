#include "support/suite.h"
#include "ui/driver.h"

#include "plots/chart_view.h"
#include "tree/wording.h"

#include <QCheckBox>

namespace indt::test {

/// Changing the small tree in the window.
class HandEditsTest : public QObject {
    Q_OBJECT

    /// Of a tree that begins with "size".
    static void openAtTheRoot(Driver& user) {
        user.open(writeScratch("mixed.csv", mixedCsv(Task::Regression)));
        user.findTreeBriefly("6");
        user.clickNode(1, 0, "smallTree");
        chooseColumn(user, "size");
        for (const char* id : {"pin", "search"})
            user.click(id);
        user.clickNode(1, 0, "smallTree");
        user.click("pin"); // which frees it again
        user.search().history().clear();
    }

    static const TreePair& shownPair(const Driver& user) { return user.get<ui::PairView>("smallTree").scene()->pair(); }
    static Tree shownTree(const Driver& user) { return shownPair(user).trees[Original]; }

    static QString testAt(const Driver& user, NodeIndex node) {
        const TreePair& pair = shownPair(user);
        return QString::fromStdString(describeInFull(pair.schema(), *pair.trees[Original].find(node)));
    }

    static void chooseColumn(Driver& user, const QString& name) {
        auto& columns = user.get<QComboBox>("testedColumn");
        columns.setCurrentText(name);
        emit columns.activated(columns.currentIndex());
        user.settle();
    }

    static void clickCell(Driver& user, const char* id, int row) {
        auto& table = user.get<QTableView>(id);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          {10, table.rowViewportPosition(row) + table.rowHeight(row) / 2});
        user.settle();
    }

private slots:
    void aForcedSplitIsSearchedAroundUndoneSavedAndReopened() {
        Driver user;
        openAtTheRoot(user);
        std::vector<Tree> steps{shownTree(user)};
        chooseColumn(user, "weight");
        steps.push_back(shownTree(user));
        user.enter("threshold", "20.1234567");
        steps.push_back(shownTree(user));
        user.click("missingSide");
        steps.push_back(shownTree(user));
        const QString forced = "weight ≤ 20.1234567 or missing";
        QCOMPARE(testAt(user, 1), forced);
        QCOMPARE(ui::textOf(shownPair(user), shownPair(user).comparison.nodes.front(), Original).statement,
                 forced.mid(7));
        VERIFY_CONTAINS(user.textOf("verdict"), "edited tree");
        user.click("pin");
        steps.push_back(shownTree(user));
        QCOMPARE(user.get<QPushButton>("search").text(), "Search around 1 pin");
        VERIFY_CONTAINS(user.search().commandLine(), "--pin '1:weight<=20.1234567 or missing'");

        user.click("search");
        const Tree around = shownTree(user);
        const InductionOptions options{
            .maxLeaves = 6, .effort = 0.01, .taughtRows = 50, .pins = {{1, "weight<=20.1234567 or missing"}}};
        QVERIFY(sameTree(around,
                         induceTree(prepareData(user.document().data(), {}), {.options = options}).trees.front().tree));
        for (std::size_t step = steps.size(); step-- > 0;) {
            user.click("undo");
            QVERIFY(sameTree(shownTree(user), steps[step]));
        }
        QVERIFY(!user.get("undo").isEnabled() && user.search().pins().empty());
        for (std::size_t step = 0; step < steps.size(); ++step)
            user.click("redo");
        QVERIFY(sameTree(shownTree(user), around));

        user.clickNode(2, 0, "smallTree");
        user.click("pruneNode");
        const Tree edited = shownTree(user);
        const int trees = user.get<QComboBox>("alternatives").count();
        user.trigger("saveAction");
        QVERIFY(user.pickFile(scratchFile("edited.indt")));
        user.open(scratchFile("edited.indt"));
        user.settle();
        QVERIFY(sameTree(shownTree(user), edited));
        QCOMPARE(user.search().pins(), options.pins);
        QCOMPARE(user.get<QComboBox>("alternatives").count(), trees);
        user.click("studyNetworks");
        user.click("fit");
        QVERIFY(sameTree(user.document().run().reconstruction->trees.front(), edited));
        user.click("findTree");
        user.clickNode(1, 0, "smallTree");
        user.click("pruneNode");
        QVERIFY(user.answer(QMessageBox::Cancel) && user.document().run().fit);
        emit user.get<QComboBox>("alternatives").activated(1);
        QVERIFY(user.answer(QMessageBox::Discard));
        QVERIFY(sameTree(shownTree(user), around));
        user.click("undo");
        QVERIFY(user.document().run().fit);
    }

    void aDragIsOneStepAndLosesNothingOnItsWay() {
        Driver user;
        openAtTheRoot(user);
        const Tree before = shownTree(user);
        auto& plot = user.get<ui::ChartView>("gainPlot");
        plot.replot();
        const int middle = plot.height() / 3;
        QTest::mousePress(&plot, Qt::LeftButton, {}, {plot.width() - 5, middle});
        user.settle();
        QVERIFY(shownTree(user).leaves() < before.leaves());
        VERIFY_CONTAINS(user.textOf("editRemark"), "too few rows");
        const auto cuts = user.get<ui::SmallTreePage>("smallTreePage").editor().advice()->cuts;
        const auto own = std::ranges::find_if(
            cuts, [&](const CutGain& cut) { return cut.gap.high > before.nodes().front().test.threshold(); });
        emit plot.draggedTo(static_cast<double>(own - cuts.begin() + 1));
        QTest::mouseRelease(&plot, Qt::LeftButton);
        user.settle();
        QCOMPARE(shownTree(user).leaves(), before.leaves());
        QVERIFY(!sameTree(shownTree(user), before));
        QCOMPARE(user.search().history().count(), 1);
        user.click("undo");
        QVERIFY(sameTree(shownTree(user), before));
    }

    void rivalsCategoriesAndGrowthChangeTheNode() {
        Driver user;
        openAtTheRoot(user);
        user.click("pruneNode");
        QCOMPARE(shownTree(user).size(), 1U);
        const QAbstractItemModel& rivals = *user.get<QTableView>("rivalTests").model();
        user.click("grow");
        QCOMPARE(testAt(user, 1), rivals.index(0, 0).data().toString());
        clickCell(user, "rivalTests", 2);
        QCOMPARE(testAt(user, 1), "colour is red");
        const QString second = user.get<QTableView>("categories").model()->index(1, 0).data().toString();
        clickCell(user, "categories", 1);
        QCOMPARE(testAt(user, 1), "colour is in {" + second + ", red}");
        clickCell(user, "categories", 0);
        QCOMPARE(testAt(user, 1), "colour is " + second);

        clickCell(user, "categories", 1);
        VERIFY_CONTAINS(user.textOf("editRemark"), "needs a category");
        QCOMPARE(user.get<QTableView>("categories").model()->index(1, 0).data(Qt::CheckStateRole).toInt(), Qt::Checked);
        chooseColumn(user, "size");
        const Tree before = shownTree(user);
        user.enter("threshold", "1e9");
        VERIFY_CONTAINS(user.textOf("editRemark"), "leaves 0 training rows on its no side");
        QVERIFY(sameTree(shownTree(user), before));
    }

    void aPinThatCannotHoldLeavesTheTree() {
        Driver user;
        openAtTheRoot(user);
        user.clickNode(shownTree(user).nodes().back().index, 0, "smallTree");
        user.click("pin");
        const Tree before = shownTree(user);
        user.enter("max-leaves", "2");
        user.click("search");
        VERIFY_CONTAINS(user.textOf("failure"), "Raise “Leaves up to”");
        QVERIFY(sameTree(shownTree(user), before));
    }
};

const bool handEditsRegistered = registerSuite<HandEditsTest>("hand_edits");

} // namespace indt::test

#include "hand_edits_test.moc"
