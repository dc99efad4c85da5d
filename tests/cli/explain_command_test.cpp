#include "cli/program.h"
#include "support/fixtures.h"
#include "support/models.h"
#include "support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

namespace indt::test {

class ExplainCommandTest : public QObject {
    Q_OBJECT

    /// Below the header.
    static std::vector<std::vector<double>> numbersIn(const QString& csv) {
        std::vector<std::vector<double>> rows;
        for (const QString& line : csv.trimmed().split('\n').mid(1)) {
            rows.emplace_back();
            for (const QString& cell : line.split(','))
                rows.back().push_back(cell.toDouble());
        }
        return rows;
    }

private slots:
    void initTestCase() {
        writeScratch("boosted.csv", boostedCsv());
        writeScratch("model.json", xgboostModel());
        writeScratch("rows.csv", "x,colour,z\n1,red,0\n2,mauve,0\n,red,7\n");
        writeScratch("mixed.csv", mixedCsv(Task::Regression));
        QCOMPARE(printed("indt train boosted.csv --forest model.json -o boosted.indt >/dev/null\n"
                         "indt train mixed.csv -o mixed.indt >/dev/null"),
                 "");
    }

    void aWorkedExample() {
        const Outcome outcome = run("indt explain boosted.indt rows.csv --class yes");
        QVERIFY(outcome.output.startsWith("x,colour,base,total\n"));
        VERIFY_CONTAINS(outcome.errors, "log odds of y");
        const auto rows = numbersIn(outcome.output);
        VERIFY_CLOSE(rows[0][3], std::log(1.0 / 3) + 0.5 + 2, 1e-6);
        VERIFY_CLOSE(rows[0][0] - rows[1][0], 1.5, 1e-12);
        VERIFY_CLOSE(rows[0][1] - rows[1][1], 2.25, 1e-12);
        QVERIFY(rows[0] == rows[2]);
        QCOMPARE(numbersIn(run("indt explain boosted.indt rows.csv --class no").output)[1][3], -rows[1][3]);

        const QStringList flips = run("indt explain boosted.indt rows.csv --flip").output.split('\n');
        QCOMPARE(flips[0], "prediction,column,from,to,new_prediction,distance");
        QVERIFY2(flips[1].startsWith("yes,"), qPrintable(flips[1]));
        QCOMPARE(flips[2], "no,,,,,"); // neither change is enough alone
    }

    void effectsAsATableAsJsonAndAsPlots() {
        const QJsonObject report = run("indt explain boosted.indt --effects --json --class yes").json();
        QCOMPARE(report["unit"].toString() + " " + report["class"].toString(), "log_odds yes");
        const QJsonArray columns = report["columns"].toArray();
        QCOMPARE(columns[0]["name"].toString(), "colour");
        QVERIFY(columns[0]["mean_contribution"].toDouble() > columns[1]["mean_contribution"].toDouble());
        const QJsonValue steps = run("indt explain boosted.indt --effects --json --class yes --column x")
                                     .json()
                                     .value("columns")[0]["dependence"][0];
        QCOMPARE(steps["thresholds"].toArray().size(), 1);
        VERIFY_CLOSE(steps["thresholds"][0].toDouble(), 2, 1e-6);
        VERIFY_CLOSE(steps["values"][0].toDouble() - steps["values"][1].toDouble(), 1.5, 1e-12);

        VERIFY_CONTAINS(run("indt explain mixed.indt --effects --rows 50").errors, "50 of the 300 rows");
        QCOMPARE(printed("indt explain boosted.indt --effects --plot swarm.svg | head -1 | cut -c1-6\n"
                         "indt explain boosted.indt --effects --column colour --plot colour.svg >/dev/null\n"
                         "grep -c 'low to high' swarm.svg; grep -c '>green<' colour.svg"),
                 "column\n1\n1\n");
    }

    void everySavedRunIsExplained() {
        const QDir fixtures(QString::fromStdString(projectFile("tests/fixtures")));
        for (const QString& name : fixtures.entryList({"*.indt"})) {
            if (name.contains("without-data")) // which has no rows of its own
                continue;
            const Outcome outcome = run("indt explain " + fixtures.filePath(name) + " --effects --json --rows 30");
            QVERIFY2(outcome.json().value("columns")[0]["mean_contribution"].toDouble() > 0,
                     qPrintable(name + outcome.errors));
        }
        const QString words = fixtures.filePath("version-1-words");
        const auto rows = numbersIn(run("indt explain " + words + ".indt " + words + ".csv").output);
        QVERIFY(!rows.empty());
        for (const std::vector<double>& row : rows)
            VERIFY_CLOSE(std::reduce(row.begin(), row.end() - 1), row.back(), 1e-12);
    }

    void namesStayTextAndGiveWay() {
        writeScratch("names.csv", "=cmd,total,y\n1,@a,0\n2,@b,1\n3,@b,1\n0,@a,0\n");
        QCOMPARE(printed("indt train names.csv --test-fraction 0 -o names.indt >/dev/null\n"
                         "indt explain names.indt names.csv | sed -n 1p"),
                 "'=cmd,total (2),base,total\n");
        QVERIFY(!run("indt explain names.indt names.csv --flip").output.contains(QRegularExpression(",[=@]")));
    }

    void columnsWithoutValuesArePlotted() {
        writeScratch("empty.csv", "x,none,blank,same,y\n1,,,7,a\n2,,,7,b\n3,,,7,b\n0,,,7,a\n");
        QCOMPARE(printed("indt train empty.csv --categorical none --keep none,blank,same -o empty.indt >/dev/null\n"
                         "for column in none blank same; do\n"
                         "  indt explain empty.indt --effects --column $column --plot empty.svg >/dev/null\n"
                         "  grep -c \">$column<\" empty.svg\n"
                         "done"),
                 "1\n1\n1\n");
    }

    void derivedColumnsAreNamed() {
        QCOMPARE(run("indt train mixed.csv --pca -o rotated.indt").status, 0);
        const Outcome outcome = run("indt explain rotated.indt mixed.csv");
        VERIFY_CONTAINS(outcome.output.left(60), "PC1");
        VERIFY_CONTAINS(outcome.errors, "PC2 is a principal component of the standardised columns: ");

        writeScratch("sums.csv", numericCsv(400, 5));
        const QString rules = run("indt induce sums.csv --pairs --max-leaves 2 --effort 0.05 -o sums.indt").output;
        const QStringList names = run("indt explain sums.indt sums.csv").output.section('\n', 0, 0).split(',');
        QCOMPARE(names.size(), 5 + 1 + 2); // of the sums that the search could choose from, only the one that it took
        VERIFY_CONTAINS(rules, "if " + names[5]);
    }

    void whatCannotBeDoneIsRefused() {
        for (const auto& [line, status, cause] : {std::tuple{"mixed.indt mixed.csv --flip", 1, "no class to alter"},
                                                  {"mixed.indt mixed.csv --class a", 1, "the target is a number"},
                                                  {"boosted.indt rows.csv --class maybe", 1, "Give one of: no, yes"},
                                                  {"boosted.indt --effects --column w", 1, "Give one of: x, colour"},
                                                  {"boosted.indt --effects --model reconstructed", 1, "no networks"},
                                                  {"boosted.indt --effects --plot plot.gif", 2, "must end in"},
                                                  {"boosted.indt rows.csv --json", 2, "--effects"},
                                                  {"boosted.indt", 2, "Give a data file"}}) {
            const Outcome outcome = run(QString("indt explain ") + line);
            QCOMPARE(outcome.status, status);
            QCOMPARE(outcome.output, "");
            VERIFY_CONTAINS(outcome.errors, cause);
        }
    }
};

const bool explainCommandRegistered = registerSuite<ExplainCommandTest>("explain_command");

} // namespace indt::test

#include "explain_command_test.moc"
