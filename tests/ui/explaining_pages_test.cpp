#include "support/models.h"
#include "support/suite.h"
#include "ui/driver.h"

#include "state/what_if.h"

namespace indt::test {

/// The tabs Effects and Why this row.
class ExplainingPagesTest : public QObject {
    Q_OBJECT

    static QString wordsOf(const Driver& user, const char* plot) { return user.get(plot).accessibleDescription(); }
    static ui::WhatIf& whatIfOf(const Driver& user) { return user.get<ui::WhatIf>("whatIf"); }

    static void importBoosted(Driver& user) {
        user.click("explainModelCard");
        user.open(writeScratch("boosted.csv", boostedCsv()));
        user.trigger("importAction");
        QVERIFY(user.pickFile(writeScratch("model.json", xgboostModel())));
    }

    /// Clicks the first place in the swarm that has such a spot, and returns that.
    static ui::Plot::Spot clickInSwarm(Driver& user, const std::function<bool(const ui::Plot::Spot&)>& wanted) {
        auto& swarm = user.get<ui::PlotView>("swarm");
        for (QPoint at(10, 0); at.y() < swarm.height();
             at = at.x() < swarm.width() ? at + QPoint(9, 0) : QPoint(10, at.y() + 9))
            if (ui::Plot::Spot spot = swarm.plot()->spotAt(at, swarm.size()); wanted(spot)) {
                QTest::mouseClick(&swarm, Qt::LeftButton, {}, at);
                user.settle();
                return spot;
            }
        return {};
    }

private slots:
    void theWaterfallFollowsAChangeAndAFlipCanBeTried() {
        Driver user;
        importBoosted(user);
        user.showTab("Why this row");
        user.choose("whyClass", "yes");
        VERIFY_CONTAINS(user.textOf("explanationUnit"), "log odds of y");
        QCOMPARE(user.textOf("explainedAnswer"), "y = yes (80.2%)");
        VERIFY_CONTAINS(wordsOf(user, "waterfall"), "total 1.4"); // ln(1/3) + 0.5 + 2

        auto& flips = user.get<QTableView>("flips");
        const QModelIndex first = flips.model()->index(0, 0);
        const QString column = first.data().toString();
        const QString value = first.siblingAtColumn(2).data().toString();
        emit flips.activated(first);
        user.settle();
        VERIFY_CONTAINS(user.textOf("explainedAnswer"), "y = no");
        VERIFY_CONTAINS(wordsOf(user, "waterfall"), column + " = " + value + ": −");
        user.click("undoChanges");
        QCOMPARE(user.textOf("explainedAnswer"), "y = yes (80.2%)");

        user.typeInto("whatIfCell", "x", "2");
        QCOMPARE(user.textOf("explainedAnswer"), "y = no (47.5% for yes)");
        VERIFY_CONTAINS(wordsOf(user, "waterfall"), "total −0.0986");
        user.saveFigure("saveWaterfall", 8.5, scratchFile("fall.svg"));
        VERIFY_CONTAINS(contentOf(scratchFile("fall.svg")), "x = 2");
        user.typeInto("whatIfCell", "x", "two");
        VERIFY_CONTAINS(whatIfOf(user).problem(), R"("x" holds numbers)");
        QVERIFY(wordsOf(user, "waterfall").isEmpty() && !user.get("saveWaterfall").isEnabled());
    }

    void aDotOpensItsRowAndAColumnItsNodes() {
        Driver user;
        user.click("explainModelCard");
        user.click("iris");
        user.click("train");
        const TrainedForest& forest = *user.document().run().forest;
        const auto column = clickInSwarm(user, [](const auto& spot) { return spot.feature == 2 && !spot.row; });
        QVERIFY(column.feature);
        std::size_t tests = 0;
        for (const Tree& tree : forest.trees)
            tests += std::ranges::count(tree.nodes(), 2, [](const Node& node) { return node.test.feature(); });
        auto& nodes = user.get<QTableView>("testingNodes");
        QCOMPARE(nodes.model()->rowCount(), tests);
        nodes.selectRow(3);
        user.settle();
        const auto& study = *user.window.findChild<ui::EffectsStudy*>();
        QCOMPARE(study.pair()->places[Original] + 1, nodes.model()->index(3, 1).data().toUInt());
        QCOMPARE(study.pair()->trees[Original].find(study.selected().value_or(0))->test.feature(), 2);
        user.saveFigure("saveDependence", 17, scratchFile("steps.svg"));
        VERIFY_CONTAINS(contentOf(scratchFile("steps.svg")), "versicolor");

        const auto dot = clickInSwarm(user, [](const auto& spot) { return spot.row.has_value(); });
        QVERIFY(dot.row && whatIfOf(user).row() == dot.row && user.get("waterfall").isVisible());
        QCOMPARE(user.get<QSpinBox>("explainedRow").value(), static_cast<int>(dot.row.value_or(0)) + 1);
    }

    void rowsHaveTheirNumbersInTheFile() {
        Driver user;
        user.click("explainModelCard");
        user.open(writeScratch("gaps.csv", "x,y\n1,a\n2,\n3,b\n4,a\n5,b\n6,a\n"));
        user.click("train");
        user.showTab("Why this row");
        auto& row = user.get<QSpinBox>("explainedRow");
        row.stepUp();
        QVERIFY(row.value() == 3 && whatIfOf(user).cells().at("x") == "3");
        row.stepDown();
        QVERIFY(row.value() == 1 && whatIfOf(user).cells().at("x") == "1");
    }

    void aPredictedRowIsExplainedWithItsUnseenCategory() {
        Driver user;
        importBoosted(user);
        user.click("studyNetworks");
        user.trigger("predictAction");
        user.click("openRows");
        QVERIFY(user.pickFile(writeScratch("rows.csv", "x,colour,z\n2,mauve,0\n")));
        user.click("whyThisRow");
        QVERIFY(user.get("waterfall").isVisible());
        QCOMPARE(whatIfOf(user).cells().at("colour"), "mauve");
        VERIFY_CONTAINS(wordsOf(user, "waterfall"), "colour = (unseen)");
        VERIFY_CONTAINS(wordsOf(user, "waterfall"), "2.35"); // ln(1/3) - 1 - 0.25
    }

    void theSummaryIsOneClickAway() {
        Driver user;
        user.click("explainModelCard");
        user.click("iris");
        user.click("train");
        user.document().set("effort", "0.01");
        user.click("summariseModel");
        QVERIFY(user.get("smallTree").isVisible());
        QCOMPARE(user.document().results()[ui::ResultKind::SmallTree].run.forest->origin, Origin::Summary);
    }

    void anInexactReconstructionStandsBeside() {
        Driver user;
        user.click("breast_cancer");
        user.document().set("epochs", "1");
        user.trainAndFit();
        user.click("explainModel");
        VERIFY_CONTAINS(wordsOf(user, "swarm"), "in the reconstruction");
        VERIFY_CONTAINS(wordsOf(user, "dependence"), "reconstruction");
        user.showTab("Why this row");
        VERIFY_CONTAINS(wordsOf(user, "waterfall"), "in the reconstruction");
        user.click("train");
        QVERIFY(!wordsOf(user, "waterfall").isEmpty() && !wordsOf(user, "waterfall").contains("reconstruction"));
    }

    void workStopsAndGoesOn() {
        Driver user;
        user.click("iris");
        user.click("train");
        user.press("explainModel"); // no delivery comes before the next events
        user.document().stop();
        user.settle();
        QVERIFY(wordsOf(user, "swarm").isEmpty());
        user.click("resumeExplaining");
        VERIFY_CONTAINS(wordsOf(user, "swarm"), "petal");
        QVERIFY(!user.get("resumeExplaining").isVisible());
    }
};

const bool explainingPagesRegistered = registerSuite<ExplainingPagesTest>("explaining_pages");

} // namespace indt::test

#include "explaining_pages_test.moc"
