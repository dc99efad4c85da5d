#include "cli/program.h"
#include "support/fixtures.h"
#include "support/suite.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QXmlStreamReader>

#include <csignal>

namespace indt::test {

class CommandsTest : public QObject {
    Q_OBJECT

    /// Those of the dotted paths that the command's report lacks.
    static QStringList lacking(const QString& line, const QString& keys) {
        const QJsonObject report = run(line + " --json").json();
        QStringList absent;
        for (const QString& key : keys.split(' ')) {
            QJsonValue value = report;
            for (const QString& part : key.split('.'))
                value = value.toObject().value(part);
            if (value.isUndefined() || value.isNull())
                absent << key;
        }
        return absent;
    }

    static QString textIn(const std::string& svg) {
        QXmlStreamReader reader(contentOf(scratchFile(svg)));
        QString text;
        while (!reader.atEnd())
            if (reader.readNext() == QXmlStreamReader::Characters)
                text += reader.text();
        return reader.hasError() ? reader.errorString() : text;
    }

private slots:
    void initTestCase() {
        writeScratch("iris.csv", contentOf(projectFile("resources/samples/iris.csv")).toStdString());
        writeScratch("awkward.csv", awkwardCsv());
        QCOMPARE(run("indt fit iris.csv -o iris.indt").status, 0);
    }

    void inspectSaysHowTheFileIsRead() {
        const QJsonObject report = run("indt inspect iris.csv --ignore 1 --json").json();
        QCOMPARE(report["rows"], 150);
        QCOMPARE(report["target"], "species");
        QCOMPARE(report["task"], "classification");
        QCOMPARE(report["classes"].toArray(), (QJsonArray{"setosa", "versicolor", "virginica"}));
        QCOMPARE(report["columns"][0]["type"], "ignored");
        QCOMPARE(report["columns"][1].toObject(),
                 (QJsonObject{{"name", "sepal width"}, {"type", "numeric"}, {"missing", 0}}));
    }

    void reportsHaveThePromisedKeys() {
        const QString forest = "trees nodes original.forest_score original.tree_score seconds.read seconds.forest";
        const QString exact = "exact_trees exact_nodes before_solve.exact_trees before_solve.exact_nodes";
        QCOMPARE(lacking("indt train iris.csv", forest), QStringList());
        QCOMPARE(lacking("indt fit iris.csv --method meta --epochs 20 -o meta.indt",
                         forest + " " + exact +
                             " reconstructed.forest_score reconstructed.tree_score agreement epochs loss parameters "
                             "pages pages_trained_on seconds.fit"),
                 QStringList());
        QCOMPARE(lacking("indt adapt meta.indt --trees 3 --seed 1 --steps 2",
                         exact + " trees nodes steps scratch.exact_trees scratch.exact_nodes"),
                 QStringList());
        QCOMPARE(run("indt fit iris.csv --method shared --depth 2 -o shared.indt").status, 0);
        QCOMPARE(lacking("indt generate shared.indt --trees 5 --seed 1 -o new.indt",
                         "trees novel_trees original.tree_score generated.forest_score"),
                 QStringList());
        QCOMPARE(lacking("indt summarize iris.indt --max-leaves 3 --effort 0.01 -o one.indt",
                         "leaves score agreement fidelity verdict baseline.leaves baseline.score baseline.agreement "
                         "baseline.fidelity"),
                 QStringList());
        QCOMPARE(lacking("indt induce iris.csv --effort 0.01 -o small.indt",
                         "leaves depth train_score score seconds baseline.leaves baseline.depth baseline.train_score "
                         "baseline.score forest.score alternatives"),
                 QStringList());
        for (const char* derived : {"new", "one", "small"})
            QCOMPARE(run(QString("indt predict %1.indt iris.csv").arg(derived)).output.count("setosa"), 50);
    }

    void aLargeSvgClosesBranches() {
        writeScratch("long.csv", numericCsv(20'000, 5));
        QCOMPARE(run("indt train long.csv --trees 1 --depth 0 -o long.indt").status, 0);
        VERIFY_CONTAINS(run("indt export long.indt --format svg -o long.svg").errors, "Some branches are closed");
        QVERIFY(contentOf(scratchFile("long.svg")).size() < 4'000'000);
    }

    void induceTakesADataFileOrItsRun() {
        const QString options = " --max-depth 2 --effort 0.01 --taught-rows 100";
        QCOMPARE(run("indt train iris.csv --seed 3 --test-fraction 0.3 -o seeded.indt").status, 0);
        const auto rules = [&](const QString& line) {
            return run(line + options).output.section("\n\naccuracy", 0, 0);
        };
        VERIFY_CONTAINS(rules("indt induce seeded.indt"), "#   35 training rows (setosa: 100%)");
        QCOMPARE(rules("indt induce seeded.indt"), rules("indt induce iris.csv --seed 3 --test-fraction 0.3"));
        const QJsonObject whole = run("indt induce seeded.indt --test-fraction 0 --json" + options).json();
        QCOMPARE(whole["baseline"]["train_score"], 0.96); // as scikit-learn's
        QVERIFY(whole["score"].isNull());
    }

    void evaluatePrintsOneTable() {
        const QString line =
            "indt evaluate iris.csv awkward.csv --folds 2 --max-leaves 3 --effort 0.01 --taught-rows 0";
        const QStringList rows = run(line + " --table csv").output.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), 3);
        QVERIFY(rows[1].startsWith("iris.csv,150,") && rows[2].startsWith("awkward.csv,80,"));
        const QJsonValue iris = run(line + " --json --with-folds").json()["sets"][0];
        QCOMPARE(iris["row_folds"].toArray().size(), 150);
        QCOMPARE(iris["induced"]["folds"].toArray().size(), 2);
        VERIFY_AT_LEAST(iris["induced"]["mean"].toDouble(), 0.88);
    }

    void reproducePrintsThePapersTable() {
        const QJsonArray rows = run("indt reproduce iris.csv --epochs 40 --json").json()["sets"][0]["rows"].toArray();
        QCOMPARE(rows.size(), 5);
        QCOMPARE(rows[3]["exact_trees"]["mean"], 10);
        QCOMPARE(rows[3]["forest_score"], rows[0]["forest_score"]);
        QCOMPARE(rows[2]["rates"], "per-weight");
        VERIFY_CONTAINS(run("indt reproduce iris.csv --epochs 2").output, "Meta-SGD");
        VERIFY_CONTAINS(run("indt reproduce iris.csv --epochs 2 --rates scalar").output, "α-MAML");
    }

    void bothModelsPredictAlike() {
        const QString predictions = run("indt predict iris.indt iris.csv").output;
        QVERIFY(predictions.startsWith("prediction\nsetosa\n"));
        QCOMPARE(predictions.count('\n'), 151);
        QCOMPARE(run("indt predict iris.indt iris.csv --model original").output, predictions);
    }

    void failuresGiveOneMessageAndKeepTheOutput_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* line, int status, const char* message) {
            QTest::newRow(line) << line << status << message;
        };
        row("fit absent.csv -o kept", 1, "absent.csv: there is no such file");
        row("fit empty.csv -o kept", 1, "empty");
        row("fit . -o kept", 1, "folder");
        row("fit iris.csv --target nothing -o kept", 1, "is not a column");
        row("fit iris.csv --trees 10001 -o kept", 2, "--trees");
        row("fit iris.csv --recipe fast -o kept", 2, "exact, paper");
        row("fit iris.csv --bogus -o kept", 2, "--bogus");
        row("fit iris.csv -o nowhere/run", 1, "cannot be written");
        row("fit iris.csv -o iris.csv", 1, "own input");
        row("fit iris.csv --trees 10000 --depth 1 --width 1024 -o kept", 1, "GB of memory");
        row("fit iris.csv --networks one --method meta -o kept", 2, "only for --method single");
        row("fit iris.csv --extra-trees 9 -o kept", 2, "only for --method meta");
        row("fit iris.indt --seed 1 -o kept", 2, "use --fit-seed");
        row("sweep iris.csv --vary omega -o kept", 2, "as in omega=10,30");
        row("sweep iris.csv --vary omega=1,0 -o kept", 2, "--omega is \"0\"");
        row("sweep iris.csv --vary omega=1 --vary omega=2 -o kept", 2, "varied twice");
        row("sweep iris.csv --vary omega=1,2 --seeds 9999 -o kept", 2, "at most 10,000 fits");
        row("sweep iris.csv --plot kept", 2, "must end in .pdf");
        row("export iris.indt --format pdf --figure-width 1 -o kept", 2, "from 6 to 100");
        row("induce iris.csv --proposals network,luck -o kept", 2, "network, mutation and restart");
        row("induce iris.csv --forbid nothing -o kept", 1, "is not a column");
        row("induce iris.indt --ignore 1 -o kept", 2, "use --forbid");
        row("export iris.csv --format json -o kept", 1, "cannot be opened as a run");
        row("export iris.indt --format png --tree 11 -o kept", 1, "no tree 11");
        row("export iris.indt --format gif -o kept", 2, "gif");
        row("iris.csv", 1, "no display");
    }

    void failuresGiveOneMessageAndKeepTheOutput() {
        QFETCH(QString, line);
        QFETCH(QString, message);
        writeScratch("empty.csv", "");
        const std::string kept = writeScratch("kept", "earlier");
        const Outcome outcome = run("indt " + line);
        VERIFY_CONTAINS(outcome.errors, message);
        QTEST(outcome.status, "status");
        QCOMPARE(outcome.errors.count('\n'), 1);
        QCOMPARE(outcome.output, "");
        QCOMPARE(contentOf(kept), "earlier");
    }

    void anInexactFitIsDoneAndSaysSo() {
        const Outcome outcome = run("indt fit iris.csv --epochs 1 --width 4");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, "not exact");
    }

    void controlCEndsCleanly() {
        QProcess process;

        writeScratch("long.csv", mixedCsv(Task::Classification) + "1,red,2,\n");
        start(process, "indt fit long.csv --recipe paper --epochs 1000000 --trees 100 -o interrupted.indt");
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead()); // the note on the row without a target: the job has begun
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 130);
        QVERIFY(!QFile::exists(scratchFile("interrupted.indt").c_str()));
    }

    void controlCEndsASearchWithItsBestTree() {
        const Outcome outcome =
            shell("for seconds in 0.5 2 8 32; do status=0; " // until the signal finds the search under way
                  "timeout --preserve-status -s INT $seconds indt induce iris.csv --effort 1000 --json -o best.indt || "
                  "status=$?; "
                  "if test -e best.indt; then exit $status; fi; done");
        QCOMPARE(outcome.status, 130);
        QCOMPARE(outcome.json()["stopped"], true);
        QCOMPARE(run("indt predict best.indt iris.csv").output.count("setosa"), 50);
    }

    void namesStayTextInPicturesAndGraphviz() {
        QCOMPARE(run("indt fit awkward.csv --max-features all -o awkward.indt").status, 0);
        for (const char* format : {"svg", "png", "pdf", "dot"}) {
            const Outcome outcome = run(QString("indt export awkward.indt --format %1 -o pair.%1").arg(format));
            QCOMPARE(outcome.errors, "");
            QCOMPARE(outcome.status, 0);
        }
        QCOMPARE(run("dot -Tsvg pair.dot -o graphviz.svg").status, 0);
        for (const QString& text : {textIn("pair.svg"), textIn("graphviz.svg"), run("pdftotext pair.pdf -").output})
            for (const char* name : {"<=50K", "<b>&\"x\\", "年龄"})
                VERIFY_CONTAINS(text, QString(name));
        VERIFY_CONTAINS(textIn("pair.svg"), "differs, no rows");
        VERIFY_AT_LEAST(QImage(scratchFile("pair.png").c_str()).width(), 1000);
    }
};

const bool commandsRegistered = registerSuite<CommandsTest>("commands");

} // namespace indt::test

#include "commands_test.moc"
