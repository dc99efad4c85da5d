#include "support/fixtures.h"
#include "support/suite.h"

#include "tree/wording.h"
#include "workflow/importing.h"
#include "workflow/published.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace indt::test {

/// What other suites show on inputs of their own, once more on real files, which are not part of the project.
class PublicDataTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!QFile::exists(publicFile("data").c_str()))
            QSKIP("Skipped: CMake's INDT_PUBLIC_DATA names no folder with the public data sets.");
    }

    void thePaperSetsAreExactForAnySeed() {
        for (const char* name : paperSets) {
            const auto data = paperSet(name);
            for (std::uint64_t seed = 0; seed < 8; ++seed) {
                const Evaluation evaluation = evaluate(fitted(data, {.seed = seed}));
                QCOMPARE(evaluation.exact.trees, 10U);
                QCOMPARE(evaluation.agreement, 1.0);
            }
        }
    }

    void theSixSetsAreExactInThreeSystems() {
        for (const char* name : paperSets) {
            const Run grown = trainForest(paperSet(name), {});
            for (const Coordinates coordinates : {Coordinates::Binary, Coordinates::Path, Coordinates::Hyperbolic})
                QCOMPARE(evaluate(fitRun(grown, {.coordinates = coordinates})).exact.trees, 10U);
        }
    }

    void matchesScikitLearnOnThePaperSets() {
        const std::array peer{0.982, 0.959, 0.828, 0.716, 0.746, 0.550};
        for (std::size_t set = 0; set < peer.size(); ++set) {
            const auto data = paperSet(paperSets[set]);
            double mean = 0;
            for (std::uint64_t seed = 0; seed < 20; ++seed)
                mean += evaluate(trainForest(data, {.seed = seed})).original.forest / 20;
            qInfo("%s: %.3f", paperSets[set], mean);
            VERIFY_AT_LEAST(mean, peer[set] - 0.03);
        }
    }

    void matchesScikitLearnOnWildFiles() {
        const auto scoreOn = [](const std::string& file, const std::string& target, ColumnsPerSplit columns,
                                int seeds) {
            const auto data = dataIn(publicFile("data/wild/" + file), {target});
            double mean = 0;
            for (int seed = 0; seed < seeds; ++seed)
                mean += evaluate(trainForest(data, {.trees = 30,
                                                    .depth = 10,
                                                    .seed = static_cast<std::uint64_t>(seed),
                                                    .columnsPerSplit = columns}))
                            .original.forest /
                        seeds;
            qInfo("%s: %.3f", file.c_str(), mean);
            return mean;
        };
        QVERIFY(scoreOn("adult.data", "15", {}, 1) > 0.855 - 0.02);
        QVERIFY(scoreOn("penguins.csv", "species", {}, 10) > 0.99 - 0.02);
        QVERIFY(scoreOn("california_housing.csv", "median_house_value", {ColumnsPerSplit::Rule::Fixed, 3}, 1) >
                0.77 - 0.02);
    }

    void scikitLearnForestsPredictAlikeAndComeBackExact() {
        for (const auto& [model, set] : {std::pair{"glass", "glass"}, {"pima", "pima"}, {"wine-regression", "wine"}}) {
            const Run run = fitRun(importForest(*paperSet(set), publicFile("models/") + model + ".onnx", {}), {});
            QCOMPARE(evaluate(run).exact.trees, 10U);
            VERIFY_CONTAINS(QString::fromStdString(caveatsOf(run).at(0)), "may have trained on");
            const QStringList expected =
                contentOf(publicFile("models/") + model + ".expected.csv").split('\n', Qt::SkipEmptyParts).mid(1);
            for (const Side side : sides) {
                const std::vector<double> values = predicted(run, side, publicFile("data/paper/") + set + ".csv");
                QCOMPARE(std::ssize(values), expected.size());
                for (qsizetype row = 0; row < expected.size(); ++row)
                    VERIFY_CLOSE(QString::fromStdString(describePrediction(run.forest->schema, values[row], allDigits))
                                     .toDouble(),
                                 expected[row].toDouble(), 1e-4);
            }
        }
    }

    void readsWildFiles() {
        struct Wild {
            const char* file;
            std::size_t rows;
            std::size_t columns;
            std::size_t missing;
            ReadingOptions options;
        };
        const std::vector<Wild> files{
            {"iris.data", 150, 5, 0},
            {"car.data", 1728, 7, 0},
            {"glass.data", 214, 11, 0},
            {"breast-cancer-wisconsin.data", 699, 11, 16},
            {"adult.data", 32561, 15, 4262},
            {"letter-recognition.data", 20000, 17, 0, {"1"}},
            {"seeds_dataset.txt", 210, 8, 0},
            {"winequality-red.csv", 1599, 12, 0},
            {"penguins.csv", 344, 8, 19, {"species"}},
            {"california_housing.csv", 20640, 10, 207, {"median_house_value"}},
            {"r_Hitters.csv", 322, 21, 59, {"Salary"}},
            {"AirQualityUCI.csv", 9357, 15, 0, {"C6H6(GT)"}},
            {"SeoulBikeData.csv", 8760, 14, 0, {.target = "Rented Bike Count", .encoding = "windows-1252"}},
            {"watermelon_3.csv", 17, 10, 0, {"好瓜"}}};
        for (const Wild& wild : files) {
            const Table table = readTable(publicFile("data/wild/") + wild.file, wild.options);
            std::size_t missing = 0;
            for (const Column& column : table.columns)
                missing += column.missing;
            QVERIFY2(table.rows == wild.rows && table.columns.size() == wild.columns && missing == wild.missing &&
                         !table.problem,
                     wild.file);
        }
    }

    void readsCsvSpectrum() {
        for (const char* name : {"comma_in_quotes", "empty", "empty_crlf", "escaped_quotes", "json", "newlines",
                                 "newlines_crlf", "quotes_and_newlines", "simple", "simple_crlf", "utf8"}) {
            const std::string path = publicFile("data/csv-spectrum/csvs/") + name + ".csv";
            const Table table =
                readTable(path, {.categorical = readTable(path, {.header = true}).layout.names, .header = true});
            const QJsonArray expected =
                QJsonDocument::fromJson(contentOf(publicFile("data/csv-spectrum/json/") + name + ".json").toUtf8())
                    .array();
            QCOMPARE(static_cast<qsizetype>(table.rows), expected.size());
            for (const Column& column : table.columns)
                for (qsizetype row = 0; row < expected.size(); ++row)
                    QCOMPARE(QString::fromStdString(column.text(row)), expected[row][column.name.c_str()].toString());
        }
    }

    void thePaperSetsAreKnownAsSuch() {
        for (const char* name : paperSets)
            QCOMPARE(paperSetLike(*paperSet(name)), name);
    }
};

const bool publicDataRegistered = registerSuite<PublicDataTest>("public_data");

} // namespace indt::test

#include "public_data_test.moc"
