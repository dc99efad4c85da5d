#include "cli/program.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include <QImage>
#include <QJsonArray>

namespace indt::test {

class LaboratoryTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        writeScratch("wine.csv", contentOf(projectFile("resources/samples/wine.csv")).toStdString());
        QCOMPARE(run("indt fit wine.csv --trees 3 --seed 2 --recipe paper --epochs 9 -o wine.indt").status, 0);
    }

    void aSavedForestIsFittedAsItsDataWouldBe() {
        const QString options =
            " --coordinates path --omega 20 --learning-rate 0.004 --networks one --fit-seed 9 --json";
        const QJsonObject again = run("indt fit wine.indt -o again.indt" + options).json();
        QCOMPARE(again["loss"], run("indt fit wine.csv --trees 3 --seed 2" + options).json()["loss"]);
        QCOMPARE(again["exact_trees"], 3);
        QCOMPARE(again["threshold_error"], 0);
        QCOMPARE(again["rerouted"], 0);
        const QString header = run("indt export again.indt --format weights -o -").output;
        for (const char* entry :
             {R"("coordinates":"path")", R"("omega":"20")", R"(learning-rate\":\"0.004)", R"(networks\":\"one)"})
            VERIFY_CONTAINS(header, entry);
    }

    void aSweepGivesEveryFigureAndATableInEachFormat() {
        const QString line =
            "indt sweep --vary coordinates=path,index --vary omega=10,30 wine.indt --seeds 2 --epochs 60";
        const QJsonArray rows = run(line + " --json").json()["rows"].toArray();
        QCOMPARE(rows.size(), 4);
        QCOMPARE(rows[1]["settings"].toObject(), (QJsonObject{{"coordinates", "path"}, {"omega", "30"}}));
        for (const char* key :
             {"exact_trees", "exact_nodes", "epochs", "loss", "threshold_error", "rerouted", "agreement", "seconds"})
            QVERIFY2(rows[1][key]["mean"].isDouble() && rows[1][key]["deviation"].isDouble(), key);
        VERIFY_CONTAINS(run(line + " --figures exact_trees --table csv").output,
                        "exact_trees_deviation\npath,10,3,0\n");
        VERIFY_CONTAINS(run(line + " --figures exact_trees --table markdown").output, "| path | 30 | 3 ± 0 |");
        VERIFY_CONTAINS(run("indt reproduce wine.csv --epochs 1 --seeds 1 --rates scalar --table latex").output,
                        "wine.csv & $\\alpha$-MAML & paper");
    }

    void severalFilesGetTheirOwnRowsAndAMean() {
        writeScratch("values.csv", mixedCsv(Task::Regression));
        const QString options = " --vary method=single,meta --trees 2 --seeds 2";
        const QJsonObject both = run("indt sweep wine.csv values.csv --json" + options).json();
        double nodes = 0;
        for (const int file : {0, 1}) {
            const QString name = both["sets"][file]["data"].toString();
            const QJsonObject alone = run("indt sweep --json " + name + options).json();
            QCOMPARE(both["sets"][file]["rows"][1]["loss"], alone["rows"][1]["loss"]);
            nodes += alone["rows"][1]["exact_nodes"]["mean"].toDouble();
        }
        QCOMPARE(both["rows"][1]["exact_nodes"]["mean"], nodes / 2);
        QVERIFY(both["rows"][1]["forest_score"]["mean"].isNull()); // an accuracy and an R²
        QVERIFY(both["rows"][0]["steps_share"]["mean"].isNull());
        VERIFY_AT_LEAST(both["rows"][1]["unseen_share"]["mean"].toDouble(), 0.5);
        QCOMPARE(run("indt sweep wine.indt values.csv --ignore 1 --figures trained_on --table csv" + options).output,
                 "data,method,trained_on,trained_on_deviation\nwine.indt,single,,\nwine.indt,meta,0,0\n"
                 "values.csv,single,,\nvalues.csv,meta,0,0\nmean,single,,\nmean,meta,0,0\n");
    }

    void severalFilesAreCheckedBeforeAnyFit() {
        writeScratch("rows.svg", mixedCsv(Task::Regression));
        VERIFY_CONTAINS(run("indt sweep wine.csv wine.indt -o both.indt").errors, "holds one data set");
        VERIFY_CONTAINS(run("indt sweep wine.csv rows.svg --plot rows.svg").errors, "own input");
        const Outcome absent = run("indt sweep wine.csv absent.csv");
        QVERIFY(absent.status == 1 && absent.output.isEmpty());
    }

    void adviceOnOneOfSeveralFilesNamesIt() {
        std::string csv = "x,y\n";
        for (int row = 0; row < 40; ++row)
            csv += std::to_string(row) + "," + std::to_string(std::pow(4, row)) + "\n";
        writeScratch("chain.csv", csv);
        const Outcome outcome = run("indt sweep wine.csv chain.csv --depth 40 --no-bootstrap --trees 1 --seeds 1 "
                                    "--epochs 0 --coordinates index");
        VERIFY_CONTAINS(outcome.errors, "chain.csv: This fit cannot be exact");
    }

    void controlCInALaterFileLeavesNoPartialMean() {
        writeScratch("large.csv", numericCsv(40'000, 4));
        const Outcome outcome =
            shell("for seconds in 1 4 16 64; do " // until the first file is done
                  "timeout --preserve-status -s INT $seconds indt sweep wine.csv large.csv --depth 0 "
                  "--recipe paper --epochs 300 --trees 1 --seeds 10 --threads 1 --json > files.json || true; "
                  "if test -s files.json; then break; fi; done; cat files.json");
        QCOMPARE(outcome.json()["stopped"], true);
        QCOMPARE(outcome.json()["sets"][0]["rows"].toArray().size(), 1);
        QVERIFY(outcome.json()["rows"].toArray().isEmpty());
    }

    void aPlotMarksTheFitsThatAreNotExact() {
        for (const auto& [epochs, marked] : {std::pair{"1,500", true}, {"400,500", false}}) {
            QCOMPARE(
                run(QString("indt sweep wine.csv --trees 2 --seeds 1 --plot marks.svg --vary epochs=") + epochs).status,
                0);
            QCOMPARE(contentOf(scratchFile("marks.svg")).contains("not exact"), marked);
        }
    }

    void aPlotAndARunNeedTwoNames() {
        const Outcome outcome = run("indt sweep wine.csv --vary omega=10,30 --plot both.svg -o ./both.svg");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.errors, "the same file");
    }

    void controlCKeepsASweepsFinishedCellsHoweverSlowTheSaving() {
        const Outcome outcome = shell("mkfifo slow.indt; for seconds in 0.5 2 8 32; do " // until the first cell is done
                                      "timeout --preserve-status -s INT $seconds indt sweep wine.csv --recipe paper "
                                      "--vary epochs=1,1000000 --json -o slow.indt > cells.json & "
                                      "sleep $seconds 3.5; if test -s cells.json; then break; fi; done; "
                                      "timeout 20 cat slow.indt > cut.indt; cat cells.json; wait $!");
        QCOMPARE(outcome.status, 130);
        QCOMPARE(outcome.json()["stopped"], true);
        QCOMPARE(outcome.json()["rows"].toArray().size(), 1);
        QCOMPARE(run("indt predict cut.indt wine.csv").status, 0);
    }

    void figuresHaveTheChosenWidth() {
        run("indt export wine.indt --format pdf -o page.pdf");
        VERIFY_CONTAINS(run("pdfinfo page.pdf").output, " 482 x "); // 17 cm in points
        run("indt export wine.indt --format png --figure-width 25.4 -o wide.png");
        QCOMPARE(QImage(scratchFile("wide.png").c_str()).width(), 3'000);
        run("indt sweep wine.indt --vary omega=10,30 --figures loss --plot plot.pdf --figure-width 12.7");
        VERIFY_CONTAINS(run("pdfinfo plot.pdf").output, " 360 x ");
        for (const char* title : {"omega", "loss"})
            VERIFY_CONTAINS(run("pdftotext plot.pdf -").output, title);
    }

    void lossWeightsThatDoNothingSaySo() {
        VERIFY_CONTAINS(run("indt fit wine.indt --loss-weights 1,9,1").errors, "do nothing");
        VERIFY_CONTAINS(run("indt sweep wine.indt --vary loss-weights=1:1:1,1:9:1").errors, "do nothing");
        QVERIFY(!run("indt fit wine.indt --loss-weights 1,9,1 --networks one").errors.contains("do nothing"));
    }
};

const bool laboratoryRegistered = registerSuite<LaboratoryTest>("laboratory");

} // namespace indt::test

#include "laboratory_test.moc"
