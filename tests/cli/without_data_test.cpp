#include "cli/program.h"
#include "support/fixtures.h"
#include "support/models.h"
#include "support/suite.h"

#include <QRegularExpression>

namespace indt::test {

/// `export --format model`, and what its file can do.
class WithoutDataTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        writeScratch("classes.csv", mixedCsv(Task::Classification));
        writeScratch("values.csv", mixedCsv(Task::Regression));
        writeScratch("boosted.csv", boostedCsv());
        writeScratch("model.json", xgboostModel());
    }

    void itAnswersAsItsRunDoes_data() {
        QTest::addColumn<QString>("data");
        QTest::addColumn<QString>("making");
        QTest::newRow("forest") << "classes.csv"
                                << "fit --vote soft --class-weight balanced";
        QTest::newRow("inexact") << "classes.csv"
                                 << "fit --recipe paper --epochs 20";
        QTest::newRow("rotated") << "values.csv"
                                 << "train --pca";
        QTest::newRow("small") << "classes.csv"
                               << "induce --max-leaves 5 --pairs --effort 0.1";
        QTest::newRow("boosted") << "boosted.csv"
                                 << "train --forest model.json";
    }

    void itAnswersAsItsRunDoes() {
        QFETCH(const QString, data);
        QFETCH(const QString, making);
        QCOMPARE(printed("indt " + making + " " + data + " -o run.indt >/dev/null\n" +
                         "indt export run.indt --format model -o model.indt"),
                 "");
        QStringList lines{"predict %1 " + data, "explain %1 " + data, "export %1 --format sql --tree 1 -o -"};
        if (data != "values.csv")
            lines << "predict %1 " + data + " --probabilities"
                  << "explain %1 " + data + " --flip";
        for (const QString& line : lines) {
            const Outcome whole = run("indt " + line.arg("run.indt"));
            QCOMPARE(whole.status, 0);
            QString expected = whole.output;
            QCOMPARE(run("indt " + line.arg("model.indt")).output,
                     expected.remove(QRegularExpression("-- This export.*\n")));
        }
        const QJsonObject scores = run("indt score run.indt --json " + data).json();
        for (const char* key : {"score", "constant_score"})
            QCOMPARE(run("indt score model.indt --json " + data).json()[key].toDouble(-1), scores[key].toDouble(-2));
    }

    void itsSizeDoesNotFollowTheRows() {
        const auto sizeFor = [](int rows) {
            std::string csv = "x,z,y\n";
            for (int row = 0; row < rows; ++row)
                csv += std::to_string(row * 0.37) + "," + std::to_string(row * row % 977) + "," +
                       std::to_string(row * 1.01) + "\n";
            writeScratch("many.csv", csv);
            return printed("indt train many.csv --trees 1 --depth 1 -o run.indt >/dev/null\n"
                           "indt export run.indt --format model -o - | wc -c")
                .toDouble();
        };
        VERIFY_AT_LEAST(sizeFor(20), 1'000);
        VERIFY_CLOSE(sizeFor(20'000), sizeFor(20), 100);
    }

    void whatNeedsTheRowsIsRefusedUntilTheyAreGivenAgain() {
        QCOMPARE(printed("indt train classes.csv -o run.indt >/dev/null\n"
                         "indt export run.indt --format model -o model.indt"),
                 "");
        for (const QString line : {"fit model.indt", "induce model.indt", "summarize model.indt",
                                   "explain model.indt --effects", "export model.indt --format svg -o x.svg"})
            VERIFY_CONTAINS(run("indt " + line).errors, "saved without its data");
        VERIFY_CONTAINS(run("indt export run.indt --format model --tree 1 -o x.indt").errors, "Leave out --tree");
        QCOMPARE(run("indt fit classes.csv --forest model.indt -o again.indt --json").json()["exact_trees"], 10);
        QCOMPARE(run("indt predict again.indt classes.csv").output, run("indt predict run.indt classes.csv").output);
    }
};

const bool withoutDataRegistered = registerSuite<WithoutDataTest>("without_data");

} // namespace indt::test

#include "without_data_test.moc"
