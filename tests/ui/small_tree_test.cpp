#include "support/suite.h"
#include "ui/driver.h"

#include "formats/run_file.h"
#include "plots/chart_view.h"
#include "workflow/induction_report.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QMenu>
#include <QSignalSpy>

namespace indt::test {

/// The job "Find a readable tree", up to the tree on screen.
class SmallTreeTest : public QObject {
    Q_OBJECT

    static const ui::Scene& sceneOf(const Driver& user, const char* id) { return *user.get<ui::PairView>(id).scene(); }
    static const Tree& treeIn(const Driver& user, const char* id) { return sceneOf(user, id).pair().trees[Original]; }

private slots:
    void aSearchShowsTheTreeAndOnRequestCart() {
        Driver user;
        user.click("wine");
        const QSignalSpy updates(&user.search(), &ui::TreeSearch::changed);
        user.findTreeBriefly("8");
        VERIFY_AT_LEAST(updates.size(), 2);
        const Induction direct = induceTree(prepareData(sample("wine"), {}),
                                            {.options = {.maxLeaves = 8, .effort = 0.01, .taughtRows = 50}});
        QVERIFY(sameTree(treeIn(user, "smallTree"), direct.trees.front().tree));
        QVERIFY(user.get("smallTree").isVisible() && !user.get("rivalTree").isVisible());
        user.choose("rival", "CART");
        QVERIFY(user.get("rivalTree").isVisible() && sameTree(treeIn(user, "rivalTree"), direct.cart.tree));
        QCOMPARE(user.textOf("verdict").toStdString(), reportOf(direct).remark);
        QCOMPARE(user.search().commandLine(),
                 "indt induce ':/samples/wine.csv' --max-leaves 8 --effort 0.01 --taught-rows 50");
    }

    void everyArrangementReadsFromTheTopOrTheLeft() {
        Driver user;
        user.click("diabetes");
        user.findTreeBriefly("16");
        for (const char* arrangement : {"Top-down", "Left to right", "Compact"}) {
            user.choose("peerArrangement", arrangement);
            const auto& places = sceneOf(user, "smallTree").layout().places;
            QCOMPARE(places.size(), 31U);
            for (const auto& place : std::span(places).subspan(1)) {
                const QRectF& parent = places[place.parent].box;
                const bool isBelow = place.box.top() > parent.bottom();
                const bool isRight = place.box.left() > parent.right();
                QVERIFY(arrangement[0] == 'T' ? isBelow : arrangement[0] == 'L' ? isRight : isBelow != isRight);
                // In a flow chart, no box stands on the way from a parent to its child either.
                const QRectF taken = arrangement[0] == 'C' ? place.box | parent : place.box;
                QCOMPARE(std::ranges::count_if(places, [&](const auto& other) { return other.box.intersects(taken); }),
                         arrangement[0] == 'C' ? 2 : 1);
            }
            user.exportAs(Format::Svg, scratchFile("tree.svg"));
            for (const char* label : {">yes<", ">no<"})
                QCOMPARE(contentOf(scratchFile("tree.svg")).count(label), 15);
        }
    }

    void aLeafGivesTheRateOfTheRareClass() {
        Driver user;
        std::string csv = "x,churn\n";
        for (int row = 0; row < 400; ++row) // 45% beyond x = 1, and none up to it
            csv += std::to_string(row % 4) + (row % 4 > 1 && row / 4 % 20 < 9 ? ",1\n" : ",0\n");
        user.open(writeScratch("churn.csv", csv));
        user.document().set("test-fraction", "0");
        user.findTreeBriefly("2");
        const ui::Scene& scene = sceneOf(user, "smallTree");
        const NodePair& leaf = *scene.layout().find(3)->node;
        QCOMPARE(scene.fittedText(leaf, Original).lines.front().text, "45% churn");
        const auto shadeOf = [&](NodeIndex index) {
            return ui::predictionColour(scene.pair(), *treeIn(user, "smallTree").find(index), {}, ui::theme())
                .lightness();
        };
        QVERIFY(shadeOf(3) < shadeOf(2) - 30);

        user.click("studyNetworks");
        QCOMPARE(
            user.diagram().scene()->fittedText(*user.viewer().pair()->comparison.find(2), Original).lines.front().text,
            "churn = 0");
        user.showTab("Forest");
        QCOMPARE(user.get("originalConfusion").accessibleName(), "Original small tree");
    }

    void aSizeAnAlternativeAndAForbiddenColumnAreChosen() {
        Driver user;
        user.click("breast_cancer");
        user.findTreeBriefly("8");
        auto& plot = user.get<ui::ChartView>("sizePlot");
        const ui::Chart chart = plot.chart()(ui::theme());
        QCOMPARE(chart.panels.at(0).series.at(0).points.at(1).y(), sizeLossesOf(*user.search().found()).at(1).loss);
        emit plot.clickedAt(2.2);
        user.settle();
        QCOMPARE(treeIn(user, "smallTree").leaves(), 2U);
        QCOMPARE(user.get<QSpinBox>("max-leaves").value(), 2);

        const auto found = user.search().found();
        VERIFY_AT_LEAST(found->trees.size(), 2U);
        user.choose("alternatives", "Alternative 1");
        user.choose("rival", "Small tree");
        QVERIFY(sameTree(treeIn(user, "smallTree"), found->trees[1].tree));
        QVERIFY(sameTree(treeIn(user, "rivalTree"), found->trees[0].tree));
        VERIFY_CONTAINS(user.textOf("verdict"), "lternative 1");

        const int column = found->trees[1].tree.nodes().front().test.feature();
        auto& menu = user.get<QMenu>("forbiddenColumns");
        emit menu.aboutToShow();
        menu.actions().front()->trigger();
        user.settle();
        VERIFY_CONTAINS(user.textOf("searchStatus"),
                        QString::fromStdString(found->basis->schema.features[column].name));
        for (const SmallTree& small : user.search().found()->trees)
            QVERIFY(small.tree.nodes().front().test.feature() != column);

        user.enter("max-depth", "1");
        VERIFY_CONTAINS(user.textOf("searchNotice"), "other settings");
    }

    void aSummaryIsExportedSavedAndGuardedLikeAnyResult() {
        Driver user;
        user.click("iris");
        user.click("train");
        user.choose("goal", "The forest");
        user.findTreeBriefly("8");
        const Run summary = user.document().results()[ui::ResultKind::SmallTree].run;
        QCOMPARE(summary.forest->origin, Origin::Summary);
        user.exportAs(Format::Json, scratchFile("summary.json"));
        QCOMPARE(contentOf(scratchFile("summary.json")).toStdString(), exportBytes(summary, {Format::Json}));
        user.choose("rival", "CART");
        user.exportAs(Format::Svg, scratchFile("peers.svg"));
        for (const char* title : {">Summary<", ">CART<"})
            VERIFY_CONTAINS(contentOf(scratchFile("peers.svg")), title);

        user.click("studyNetworks");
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
        user.settle();
        QVERIFY(user.get("smallTree").isVisible() &&
                sameTree(treeIn(user, "smallTree"), summary.forest->trees.front()));
        QVERIFY(!user.window.isWindowModified() && !user.search().isStale());
    }

    void aSearchAsksBeforeItLosesNetworksOrAnotherTargetsTree() {
        Driver user;
        user.click("iris");
        user.findTreeBriefly("8");
        user.click("search");
        QVERIFY(!user.answer(QMessageBox::Cancel));
        user.choose("target", "petal width");
        user.click("search");
        QVERIFY(user.answer(QMessageBox::Discard));
        QCOMPARE(user.search().found()->basis->schema.target, "petal width");

        user.click("studyNetworks");
        user.click("fit");
        user.click("findTree");
        user.click("search");
        QVERIFY(user.answer(QMessageBox::Cancel));
        QVERIFY(user.document().run().fit);
    }

    void costsPairsAndALeastLeafReachTheTreeAndItsExports() {
        Driver user;
        user.click("breast_cancer");
        user.findTreeBriefly("8");
        user.get<QSpinBox>("max-leaves").setValue(0);
        user.get<QSpinBox>("searchMinLeaf").setValue(40);
        user.get<QDoubleSpinBox>("cost").setValue(5);
        user.get<QCheckBox>("pairs").setChecked(true);
        VERIFY_CONTAINS(user.textOf("searchNotice"), "other settings");
        user.click("search");
        VERIFY_CONTAINS(user.search().commandLine(),
                        "--min-leaf 40 --effort 0.01 --taught-rows 50 --cost 'malignant=5' --pairs");
        QVERIFY(!user.document().commandLine().contains("--min-leaf")); // which is the forest's
        VERIFY_CONTAINS(user.textOf("verdict"), "cost per row");
        VERIFY_CONTAINS(user.textOf("sizeCaption"), "with the costs");
        VERIFY_AT_LEAST(user.search().found()->trees.front().smallestLeaf, 40U);
        user.showTab("Segments");
        VERIFY_CONTAINS(user.textOf("segmentsCaption"), "is \"malignant\" where its probability is above 16.7%");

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
        user.click("findTree");
        user.press("search");
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("verdict").startsWith("The best so far."), 300'000);
        user.click("stop");
        VERIFY_CONTAINS(user.textOf("searchNotice"), "stopped");
        user.click("studyNetworks");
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
