#include "cli/program.h"
#include "support/fixtures.h"
#include "support/models.h"
#include "support/suite.h"

#include <QJsonArray>

namespace indt::test {

class ScoringTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        writeScratch("boosted.csv", boostedCsv());
        writeScratch("classes.json", xgboostModel());
        writeScratch("values.txt", lightGbmModel());
        writeScratch("steps.csv", "x,y\n1,a\n2,a\n3,a\n4,b\n5,b\n5,b\n5,b\n5,a\n");
        for (const char* line :
             {"fit boosted.csv --forest classes.json -o classes.indt",
              "train boosted.csv --target x --forest values.txt -o values.indt",
              "induce steps.csv --max-leaves 2 --test-fraction 0 --taught-rows 0 --effort 0.01 -o steps.indt"})
            QCOMPARE(run(QString("indt ") + line).status, 0);
    }

    void classesAreScoredAsByHand() {
        writeScratch("rows.csv", "y,colour,x\nyes,red,1\nyes,red,2\nno,green,3\n,red,1\nmaybe,red,1\n");
        const QJsonObject report = run("indt score classes.indt rows.csv --json").json();
        QCOMPARE(report["rows"], 4);
        QCOMPARE(report["score"], 0.5);
        QCOMPARE(report["classes"].toArray(), (QJsonArray{"no", "yes", "maybe"}));
        QCOMPARE(report["confusion"].toArray(),
                 (QJsonArray{QJsonArray{1, 0, 0}, QJsonArray{1, 1, 0}, QJsonArray{0, 1, 0}}));
        const QString notes = run("indt score classes.indt rows.csv").errors;
        for (const char* note : {"may have trained on these rows", "1 row has no target", "\"maybe\""})
            VERIFY_CONTAINS(notes, note);
    }

    void valuesAreScoredInTheirUnits() {
        writeScratch("rows.csv", "colour,z,truth\nred,0,14\ngreen,1,18\n"); // 11 and 22 are predicted
        const QJsonObject report = run("indt score values.indt rows.csv --target truth --json").json();
        QCOMPARE(report["mae"], 3.5);
        QCOMPARE(report["rmse"].toDouble(), std::sqrt(12.5));
        QCOMPARE(report["score"].toDouble(), 1 - 25.0 / 8);
        VERIFY_CONTAINS(run("indt score values.indt rows.csv").errors, "the target \"x\" is missing");
        writeScratch("rows.csv", "colour,z,x\nred,0,14\ngreen,1,soon\n");
        VERIFY_CONTAINS(run("indt score values.indt rows.csv").errors, "line 3");
        QCOMPARE(run("indt predict values.indt rows.csv").output, "prediction\n11\n22\n");
        VERIFY_CONTAINS(run("indt predict values.indt rows.csv --probabilities").errors, "no probabilities");
    }

    void trainingRowsAreRecognised() {
        VERIFY_CONTAINS(run("indt score steps.indt steps.csv").errors, "8 of 8 rows repeat a training row");
    }

    void everyReportSaysHowItSplitAndWhatAConstantScores() {
        std::string csv = "user_id,x,y\n";
        for (int row = 0; row < 200; ++row)
            csv += std::to_string(row % 50) + "," + std::to_string(row * 7 % 31) + (row % 5 == 0 ? ",a\n" : ",b\n");
        writeScratch("users.csv", csv);
        const QString quick = " --effort 0.01 --taught-rows 0";
        for (const QString& line :
             QStringList{"train users.csv", "fit users.csv --method shared --trees 2 --depth 1 -o users.indt",
                         "generate users.indt --trees 1", "induce users.csv" + quick, "summarize users.indt" + quick,
                         "evaluate users.csv" + quick}) {
            const QJsonObject report = run("indt " + line + " --json").json();
            QCOMPARE(report["split"], "group");
            VERIFY_CLOSE(report["constant_score"].toDouble(), 0.8, 1e-12);
            const Outcome text = run("indt " + line);
            VERIFY_CONTAINS(text.output + text.errors, "in whole groups of \"user_id\"");
        }
        const QString sweep = "indt sweep users.csv --vary depth=1 --seeds 1";
        QCOMPARE(run(sweep + " --json").json()["split"], "group");
        QCOMPARE(run(sweep + " --split random --json").json()["split"], "random");
        VERIFY_CONTAINS(run(sweep).errors, "no better than a constant answer, whose score is 0.800");
        QCOMPARE(run("indt score users.indt users.csv --json").json()["constant_score"], 0.8);
        VERIFY_CONTAINS(run("indt evaluate users.csv --json" + quick).json()["notes"].toArray().at(0).toString(),
                        "user_id");
    }

    void aModelInPlaceOfDataAsksForItsData() {
        for (const char* line : {"indt classes.json", "indt fit values.txt", "indt inspect classes.json"})
            VERIFY_CONTAINS(run(line).errors, "needs the data that it was trained on");
        QCOMPARE(run("indt train boosted.csv --trust-model").status, 2);
    }

    void theInputComesBackAsItWasWritten() {
        writeScratch("rows.csv", "id;x;note;prediction\n007;1,50;=1+1;old\n008;9;\"a;b\";\nTotal;10,5;;\n");
        QCOMPARE(run("indt predict steps.indt rows.csv --with-input --probabilities").output,
                 "id,x,note,prediction "
                 "(2),prediction,a,b\n007,\"1,50\",'=1+1,old,a,0.875,0.125\n008,9,\"a;b\",,b,0.25,0.75\n");
    }

    void aSweepCarriesTheWarning() {
        VERIFY_CONTAINS(run("indt sweep classes.indt --vary omega=30 --seeds 1").errors, "may have trained on");
        VERIFY_CONTAINS(run("indt sweep classes.indt --vary depth=1 --seeds 1").errors,
                        "in place of its imported model");
    }

    void anInexactReconstructionSaysSo() {
        QCOMPARE(run("indt fit classes.indt --recipe paper --epochs 1 -o inexact.indt").status, 0);
        VERIFY_CONTAINS(run("indt predict inexact.indt boosted.csv").errors, "--model original");
        QCOMPARE(run("indt predict inexact.indt boosted.csv --model reconstructed").errors, "");
        QCOMPARE(run("indt predict classes.indt boosted.csv").errors, "");
    }
};

const bool scoringRegistered = registerSuite<ScoringTest>("scoring");

} // namespace indt::test

#include "scoring_test.moc"
