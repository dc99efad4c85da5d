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
