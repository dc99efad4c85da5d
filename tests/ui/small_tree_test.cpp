#include "support/suite.h"
#include "ui/driver.h"

#include "formats/run_file.h"
#include "plots/chart_view.h"
#include "workflow/induction_report.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QMenu>
#include <QSignalSpy>

namespace indt::test {

class SmallTreeTest : public QObject {
    Q_OBJECT

    static void openForBriefSearches(Driver& user, const char* sample) {
        user.click(sample);
        user.document().set("max-leaves", "8");
        user.document().set("effort", "0.01");
        user.document().set("taught-rows", "50");
    }

    static const ui::Scene& sceneOf(const Driver& user, const char* id) { return *user.get<ui::PairView>(id).scene(); }
    static const Tree& treeIn(const Driver& user, const char* id) { return sceneOf(user, id).pair().trees[Original]; }

private slots:
    void oneClickShowsTheTreeBesideCart() {
        Driver user;
        openForBriefSearches(user, "wine");
        const QSignalSpy updates(&user.document().search(), &ui::TreeSearch::changed);
        user.showTab("Small tree");
        VERIFY_AT_LEAST(updates.size(), 2);
        const Induction direct = induceTree(prepareData(sample("wine"), {}),
                                            {.options = {.maxLeaves = 8, .effort = 0.01, .taughtRows = 50}});
        QVERIFY(sameTree(treeIn(user, "smallTree"), direct.trees.front().tree));
        QVERIFY(sameTree(treeIn(user, "rivalTree"), direct.cart.tree));
        QCOMPARE(user.textOf("verdict").toStdString(), reportOf(direct).remark);
        QCOMPARE(user.document().search().commandLine(),
                 "indt induce ':/samples/wine.csv' --max-leaves 8 --effort 0.01 --taught-rows 50");

        for (const char* id : {"smallTree", "rivalTree"}) { // each whole, with its own nodes and no others
            const ui::Scene& scene = sceneOf(user, id);
            const auto& places = scene.layout().places;
            QCOMPARE(places.size(), treeIn(user, id).size());
            for (const auto& place : places)
                QCOMPARE(
                    std::ranges::count_if(places, [&](const auto& other) { return other.box.intersects(place.box); }),
                    1);
            const NodePair& leaf = *places.back().node;
            VERIFY_CONTAINS(scene.fittedText(leaf, Original).lines.end()[-2].text, "%");
            QVERIFY(ui::descriptionOf(scene.pair(), leaf).contains(QRegularExpression(R"(training rows? \(.+: \d+%)")));
        }
    }

    void aSizeAnAlternativeAndAForbiddenColumnAreChosen() {
        Driver user;
        openForBriefSearches(user, "breast_cancer");
        user.showTab("Small tree");
        emit user.window.findChild<ui::SmallTreePage*>()->findChild<ui::ChartView*>()->clickedAt(2);
        user.settle();
        QCOMPARE(treeIn(user, "smallTree").leaves(), 2U);
        QCOMPARE(user.get<QSpinBox>("max-leaves").value(), 2);

        const auto found = user.document().search().found();
        VERIFY_AT_LEAST(found->trees.size(), 2U);
        user.get<QListWidget>("alternatives").setCurrentRow(1);
        QCoreApplication::processEvents();
        user.settle();
        user.choose("rival", "Small tree");
        QVERIFY(sameTree(treeIn(user, "smallTree"), found->trees[1].tree));
        QVERIFY(sameTree(treeIn(user, "rivalTree"), found->trees[0].tree));
        VERIFY_CONTAINS(user.textOf("verdict"), "lternative 1");

        const int column = found->trees[1].tree.nodes().front().test.feature();
        auto& menu = user.get<QMenu>("forbiddenColumns");
        emit menu.aboutToShow();
        menu.actions().front()->trigger();
        user.settle();
        VERIFY_CONTAINS(user.textOf("forbidden"), QString::fromStdString(found->basis->schema.features[column].name));
        for (const SmallTree& small : user.document().search().found()->trees)
            QVERIFY(small.tree.nodes().front().test.feature() != column);

        user.enter("max-depth", "1");
        VERIFY_CONTAINS(user.textOf("smallTreeNotice"), "other settings");
    }

    void aSummaryIsExportedSavedAndGuardedLikeAnyResult() {
        Driver user;
        openForBriefSearches(user, "iris");
        user.click("train");
        user.showTab("Small tree");
        user.choose("goal", "Summarise");
        user.click("search");
        const Run summary = user.document().results()[ui::ResultKind::SmallTree].run;
        QCOMPARE(summary.forest->origin, Origin::Summary);
        user.exportAs(Format::Json, scratchFile("summary.json"));
        QCOMPARE(contentOf(scratchFile("summary.json")).toStdString(), exportBytes(summary, {Format::Json}));
        user.exportAs(Format::Svg, scratchFile("peers.svg"));
        for (const char* title : {">Summary<", ">CART<"})
            VERIFY_CONTAINS(contentOf(scratchFile("peers.svg")), title);

        user.showTab("Trees");
        user.trigger("saveAction");
        QVERIFY(user.pickFile(scratchFile("forest.indt")));
        QCOMPARE(openRun(scratchFile("forest.indt")).forest->trees.size(), 10U);
        VERIFY_CONTAINS(user.textOf("unsavedNotice"), "Not saved yet: the small tree");
        user.trigger("closeAction");
        QVERIFY(user.answer(QMessageBox::Save));
        QVERIFY(user.pickFile(scratchFile("summary.indt")));
        QVERIFY(sameForest(openRun(scratchFile("summary.indt")).forest->trees, summary.forest->trees));
        QVERIFY(user.document().path().isEmpty());

        user.open(scratchFile("summary.indt"));
        user.document().set("effort", "0.01");
        user.document().set("taught-rows", "0");
        user.showTab("Small tree");
        QVERIFY(sameTree(treeIn(user, "smallTree"), summary.forest->trees.front()));
        QVERIFY(!user.window.isWindowModified());
    }

    void aSearchAsksBeforeItLosesNetworksOrAnotherTargetsTree() {
        Driver user;
        openForBriefSearches(user, "iris");
        user.showTab("Small tree");
        user.click("search");
        QVERIFY(!user.answer(QMessageBox::Cancel));
        user.choose("target", "petal width");
        user.click("search");
        QVERIFY(user.answer(QMessageBox::Discard));
        QCOMPARE(user.document().search().found()->basis->schema.target, "petal width");

        user.click("inspectSmallTree");
        user.click("fit");
        user.showTab("Small tree");
        user.click("search");
        QVERIFY(user.answer(QMessageBox::Cancel));
        QVERIFY(user.document().run().fit);
    }

    void costsPairsAndALeastLeafReachTheTreeAndItsExports() {
        Driver user;
        openForBriefSearches(user, "breast_cancer");
        user.showTab("Small tree");
        user.get<QSpinBox>("max-leaves").setValue(0);
        user.get<QSpinBox>("searchMinLeaf").setValue(40);
        user.get<QDoubleSpinBox>("cost").setValue(5);
        user.get<QCheckBox>("pairs").setChecked(true);
        VERIFY_CONTAINS(user.textOf("smallTreeNotice"), "other settings");
        user.click("search");
        VERIFY_CONTAINS(user.document().search().commandLine(),
                        "--min-leaf 40 --effort 0.01 --taught-rows 50 --cost 'malignant=5' --pairs");
        VERIFY_CONTAINS(user.textOf("verdict"), "cost per row");
        VERIFY_CONTAINS(user.textOf("searchCaveats"), "is \"malignant\" where its probability is above 16.7%");
        VERIFY_AT_LEAST(user.document().search().found()->trees.front().smallestLeaf, 40U);

        const Run run = user.document().results()[ui::ResultKind::SmallTree].run;
        user.exportAs(Format::Sql, scratchFile("tree.sql"));
        QCOMPARE(contentOf(scratchFile("tree.sql")).toStdString(), exportBytes(run, {Format::Sql}));
        user.exportAs(Format::Report, scratchFile("report.pdf"));
        QVERIFY(contentOf(scratchFile("report.pdf")).startsWith("%PDF"));

        user.choose("target", "mean radius"); // which has no classes to cost anything
        QVERIFY(user.document().settings().induction.costs.empty());
    }

    void stopKeepsTheBestSoFar() {
        Driver user;
        user.click("breast_cancer");
        user.document().set("max-leaves", "8");
        user.document().set("taught-rows", "0");
        user.document().set("effort", "1000");
        user.get<QAction>("smallTreeAction").trigger();
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("verdict").startsWith("The best so far."), 300'000);
        user.click("stop");
        VERIFY_CONTAINS(user.textOf("searchCaveats"), "stopped");
        user.click("inspectSmallTree");
        QVERIFY(sameTree(user.viewer().pair()->trees[Original], treeIn(user, "smallTree")));
    }

    void messagesPointToTheWindowsOwnControls() {
        Driver user;
        user.open(writeScratch("braces.csv", "a,{target}\n1.5,p\n2.5,q\n1.5,p\n"));
        user.choose("task", "Regression");
        VERIFY_CONTAINS(user.textOf("problem"), "column \"{target}\": regression needs");
        VERIFY_CONTAINS(user.textOf("problem"), "Change “Task” or “Target”.");
    }
};

const bool smallTreeRegistered = registerSuite<SmallTreeTest>("small_tree");

} // namespace indt::test

#include "small_tree_test.moc"
#include "state/tree_search.h"
