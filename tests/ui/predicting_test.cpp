#include "support/models.h"
#include "support/suite.h"
#include "ui/driver.h"

#include "formats/run_file.h"
#include "plots/chart_view.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>

namespace indt::test {

class PredictingTest : public QObject {
    Q_OBJECT

    const std::string data_ = writeScratch("boosted.csv", boostedCsv());

    static ui::Predictor& predictorOf(const Driver& user) {
        return user.get<ui::PredictPage>("predictPage").predictor();
    }

    static QString cellOf(const Driver& user, int row, int column) {
        return user.get<QTableView>("answers").model()->index(row, column).data().toString();
    }

    static void importModel(Driver& user, const std::string& model) {
        user.trigger("importAction");
        QVERIFY(user.pickFile(writeScratch("model.json", model)));
    }

    static void openRows(Driver& user, const std::string& path) {
        user.trigger("predictAction");
        user.click("openRows");
        QVERIFY(user.pickFile(path));
    }

private slots:
    void aModelAsksForItsDataAndThenForWhatItsFileLacks() {
        Driver user;
        const std::string model = replaced(xgboostModel(), R"(["colour","x"])", R"(["hue","size"])");
        user.open(writeScratch("renamed.json", model));
        VERIFY_CONTAINS(user.textOf("fileRemark"), "Open the data that it was trained on");
        QVERIFY(user.pickFile(data_));
        QVERIFY(user.get("importDialog").isVisible() && !user.document().run().forest);
        VERIFY_CONTAINS(user.textOf("importRefusal"), "\"hue\", which the data does not have");
        user.enter("model-columns", "colour,x");
        QVERIFY(!user.get("importDialog").isVisible());
        VERIFY_CONTAINS(user.document().commandLine(), "--model-columns colour,x --forest");
        importModel(user, xgboostModel());
        QVERIFY(user.document().run().forest->importOptions == ImportOptions());
    }

    void aModelIsExportedWithoutItsDataAndAsksForItAgain() {
        Driver user;
        user.open(data_);
        importModel(user, xgboostModel());
        const Forest trees = user.document().run().forest->trees;
        user.exportAs(Format::Model, scratchFile("bare.indt"));
        QCOMPARE(openModel(scratchFile("bare.indt")).forest->data->rows(), 0U);
        Driver other;
        other.open(scratchFile("bare.indt"));
        VERIFY_CONTAINS(other.textOf("fileRemark"), "Open the data that it was trained on");
        QVERIFY(other.pickFile(data_));
        QVERIFY(sameForest(other.document().run().forest->trees, trees));
    }

    void aFileIsAnsweredScoredAndSaved() {
        Driver user;
        user.open(data_);
        QVERIFY(!user.get<QAction>("predictAction").isEnabled());
        importModel(user, xgboostModel());
        VERIFY_CONTAINS(user.textOf("forestStatus"), "may have trained on");
        user.click("fit");
        user.trigger("stopAction");
        const QAbstractItemModelTester tester(user.get<QTableView>("answers").model());
        openRows(user, data_);
        QCOMPARE(cellOf(user, 0, 0), "yes (80.2%)");
        QCOMPARE(cellOf(user, 1, 1), "✗ no (52.5%)");
        QCOMPARE(cellOf(user, 1, 3), "yes");
        VERIFY_CONTAINS(user.textOf("newScores"), "60.0%");
        VERIFY_CONTAINS(user.textOf("newCaveats"), "may have trained on these rows");
        QVERIFY(user.get("newConfusion").isVisible() && !user.get("residuals").isVisible());

        QCOMPARE(predictorOf(user).rowPath().value().leaves[Reconstructed], 2U);
        QTest::keyClick(&user.get("answers"), Qt::Key_Down);
        QCOMPARE(predictorOf(user).rowPath().value().leaves[Reconstructed], 3U);
        QCOMPARE(user.textOf("answer"), "Row 2: y = no");
        user.enter("predictTree", "2");
        QCOMPARE(predictorOf(user).rowPath().value().leaves[Reconstructed], 2U);

        user.click("saveAnswers");
        user.trigger("saveReconstructedAnswers");
        QVERIFY(user.pickFile(scratchFile("answers.csv")));
        VERIFY_CONTAINS(contentOf(scratchFile("answers.csv")), "x,colour,z,y,prediction,no,yes\n1,red,0,yes,yes,0.197");
    }

    void aTypedRowIsAnsweredAsItIsTyped() {
        Driver user;
        user.open(data_);
        importModel(user, xgboostModel());
        user.trigger("predictAction");
        user.click("typeRow");
        QCOMPARE(user.textOf("answer"), "y = yes");
        user.typeInto("typedCell", "x", "2");
        VERIFY_CONTAINS(user.get("originalProbabilities").accessibleDescription(), "no: 52.5%");
        user.typeInto("typedCell", "colour", "mauve");
        QVERIFY(user.get("predictWarnings").isVisible());
        user.typeInto("typedCell", "x", "two");
        VERIFY_CONTAINS(predictorOf(user).problem(), R"("x" holds numbers, and "two" is none)");
        QVERIFY(!user.get("answer").isVisible() && !user.get("saveAnswers").isEnabled());
    }

    void rowsSortByRiskAndTheSelectedOneCanBeChanged() {
        Driver user;
        user.open(data_);
        importModel(user, xgboostModel());
        openRows(user, writeScratch("rows.csv", "x,colour,z\n2,mauve,0\n1,red,7\n10,red,\n"));
        auto& table = user.get<QTableView>("answers");
        QHeaderView& header = *table.horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionViewportPosition(0) + 15, 8});
        QCOMPARE(cellOf(user, 0, 1), "80.2%");
        QCOMPARE(user.textOf("answer"), "Row 2: y = yes");
        user.click("saveAnswers");
        QVERIFY(user.pickFile(scratchFile("sorted.csv")));
        VERIFY_CONTAINS(contentOf(scratchFile("sorted.csv")), "yes\n1,red,7,yes");
        table.sortByColumn(2, Qt::DescendingOrder);
        QCOMPARE(cellOf(user, 0, 2) + " " + cellOf(user, 1, 2), "10 2");

        table.selectRow(1);
        user.click("typeRow");
        const ui::TypedRow expected{{"x", "2"}, {"colour", "mauve"}};
        for (const auto& [column, cell] : expected)
            QCOMPARE(std::get<ui::TypedRow>(predictorOf(user).source()).at(column), cell);
        user.click("backToRows");
        QCOMPARE(table.model()->rowCount(), 3);
    }

    void aRegressionShowsItsResiduals() {
        Driver user;
        user.open(data_);
        user.choose("target", "x");
        importModel(user, lightGbmModel());
        openRows(user, writeScratch("rows.csv", "colour,z,x\nred,0,14\ngr\xFCn,1,18\n"));
        VERIFY_CONTAINS(predictorOf(user).problem(), "“Encoding");
        user.enter("encoding", "windows-1252");
        VERIFY_CONTAINS(user.textOf("newScores"), "3.54");
        const ui::Chart chart = user.get<ui::ChartView>("residuals").chart()(ui::theme());
        QCOMPARE(chart.panels.at(0).series.at(0).points, (std::vector<QPointF>{{11, 3}, {22, -4}}));
    }

    void aSmallTreeGivesItsRuleAndTheRowsFollowTheModel() {
        Driver user;
        const std::string steps = writeScratch("steps.csv", "x,y\n1,a\n1,a\n2,a\n2,a\n4,b\n4,b\n4,b\n4,a\n");
        user.open(steps);
        for (const auto& [name, text] :
             {std::pair{"test-fraction", "0"}, {"max-leaves", "2"}, {"effort", "0.001"}, {"taught-rows", "0"}})
            user.document().set(name, text);
        user.click("findTree");
        user.click("search");
        openRows(user, writeScratch("rows.csv", "x\n5\n"));
        QCOMPARE(cellOf(user, 0, 0), "b");
        QCOMPARE(cellOf(user, 0, 1), "67.5%");
        QCOMPARE(cellOf(user, 0, 2), "x > 3");
        QCOMPARE(user.textOf("answerRule"), "Rule: x > 3");
        QVERIFY(!user.get("newScores").isVisible());

        user.click("explainModel");
        user.click("train");
        user.trigger("predictAction");
        QCOMPARE(cellOf(user, 0, 2), "5");
        user.choose("predictWith", "Small tree");
        QCOMPARE(cellOf(user, 0, 2), "x > 3");
        predictorOf(user).setSource(ui::Predictor::File{steps});
        user.trigger("stopAction");
        QVERIFY(!predictorOf(user).found());
        openRows(user, steps);
        QVERIFY(predictorOf(user).found());
        user.open(data_);
        QVERIFY(!predictorOf(user).found());
    }
};

const bool predictingRegistered = registerSuite<PredictingTest>("predicting");

} // namespace indt::test

#include "formats/run_file.h"
#include "predicting_test.moc"

#include <QHeaderView>
