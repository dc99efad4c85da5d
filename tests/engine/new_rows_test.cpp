#include "support/suite.h"
#include "support/tables.h"

#include "base/text.h"
#include "formats/run_file.h"
#include "reading/input_reader.h"
#include "workflow/file_query.h"

namespace indt::test {

/// Rows to predict.
class NewRowsTest : public QObject {
    Q_OBJECT

    /// By a run that was saved and opened again.
    static NewRows readAfter(const std::string& training, const std::string& text, const ReadingOptions& options = {},
                             const ReadingOptions& trainingOptions = {}) {
        saveRun(trainForest(dataFrom(training, trainingOptions), {.trees = 1}), scratchFile("run.indt"));
        return readInputs(writeScratch("new.csv", text), options, *openRun(scratchFile("run.indt")).forest->data);
    }

    static std::vector<double> valuesAfter(const QString& training, const QString& cells,
                                           const ReadingOptions& options = {},
                                           const ReadingOptions& trainingOptions = {}) {
        return *readAfter(fileWithColumn(training.split('|')), fileWithColumn(cells.split('|')), options,
                          trainingOptions)
                    .values.columns[0];
    }

    static QString warningsOf(const NewRows& rows) { return QString::fromStdString(joined(rows.warnings, "\n")); }

private slots:
    void columnsGoByNameOrByPosition() {
        const auto training = dataFrom("x,colour,y\n1,red,a\n2,blue,b\n3,red,a\n");
        for (const char* text : {"Colour,extra,x\nred,0,7\npink,0,8\n", "7,red\n8,pink\n", "7,red,a\n8,pink,b\n"}) {
            const NewRows rows = readInputs(writeScratch("new.csv", text), {}, *training);
            QCOMPARE(*rows.values.columns[0], (std::vector<double>{7, 8}));
            QCOMPARE(*rows.values.columns[1], (std::vector<double>{1, unseenCategory}));
            QCOMPARE(rows.warnings.size(), 1U);
        }
        VERIFY_CONTAINS(errorOf([&] { readInputs(writeScratch("new.csv", "x,y\n1,a\n"), {}, *training); }),
                        "\"colour\" is missing");
    }

    void numbersAreReadAsInTraining() {
        QCOMPARE(valuesAfter("15.134,39|7,5", "60.000|10.000"), (std::vector{60'000.0, 10'000.0}));
        QCOMPARE(valuesAfter("15.13|7.5", "60.000|414"), (std::vector{60.0, 414.0}));
        QCOMPARE(valuesAfter("15.134,39|7,5", "60.000|2.5"), (std::vector{60.0, 2.5}));
        VERIFY_CONTAINS(errorOf([] { valuesAfter("15|7", "60.000|414"); }), "--decimal");
        QCOMPARE(valuesAfter("$5|$7", "$6|8"), (std::vector{6.0, 8.0}));
        QCOMPARE(valuesAfter("5|7", "006|008"), (std::vector{6.0, 8.0}));
        VERIFY_CONTAINS(errorOf([] { valuesAfter("$5|$7", "€6|€8"); }), "line 2, column \"x\": \"€6\"");
        VERIFY_CONTAINS(errorOf([] { valuesAfter("5|7", "6|2024-01-02"); }), "line 3");
    }

    void datesAreReadAsInTraining() {
        constexpr double day = 86'400;
        QCOMPARE(valuesAfter("1/13/1970|1/5/1970", "2/1/1970|1970-01-03 18:00"), (std::vector{31 * day, 2 * day}));
        QCOMPARE(valuesAfter("13/1/1970|1/5/1970", "2/1/1970"), (std::vector{day}));
        QCOMPARE(valuesAfter("13/1/1970|1/5/1970", "2/1/1970", {.dateOrder = DateOrder::MonthFirst}),
                 (std::vector{31 * day}));
        QCOMPARE(valuesAfter("18.00.00|19.00.00", "10.01.01"), (std::vector{36'061.0}));
        VERIFY_CONTAINS(errorOf([] { valuesAfter("1970-01-13|1970-01-05", "2/1/1970"); }), "--date-order");
        VERIFY_CONTAINS(errorOf([] { valuesAfter("13/1/1970|1/5/1970", "1/13/1970"); }), "does not fit");
    }

    void categoriesMatchInTheirOtherSpellings() {
        QCOMPARE(valuesAfter("False|True", "TRUE|false|maybe"), (std::vector{1.0, 0.0, unseenCategory}));
        QCOMPARE(valuesAfter("2|3|many|2", "2.0|3e0|Many", {}, {.categorical = {"x"}}),
                 (std::vector{0.0, 1.0, unseenCategory}));
        QCOMPARE(valuesAfter("007|012", "12|007"), (std::vector{1.0, 0.0}));
        QCOMPARE(valuesAfter("01|001", "1|01"), (std::vector{unseenCategory, 1.0}));
        QCOMPARE(valuesAfter("10000000000000000001|a", "10000000000000000002"), (std::vector{unseenCategory}));
    }

    void unseenCellsAreCounted() {
        VERIFY_CONTAINS(warningsOf(readAfter("x,y\nred,a\nblue,b\n", "x\nred\npink\ngrey\npink\n")),
                        "line 3, column \"x\": \"pink\" was not seen in training, so every test for a category answers "
                        "no. The column has 3 unseen cells among 4.");
    }

    void aRowOfMissingCellsKeepsItsPlace() {
        const auto firstCells = [](const std::string& training, const std::string& text) {
            QStringList cells;
            const NewRows rows = readAfter(training, text);
            for (const double value : *rows.values.columns[0])
                cells << (std::isnan(value) ? "?" : QString::number(value));
            return cells.join(' ');
        };
        const std::string two = "x,z,y\n1,2,a\n3,4,b\n";
        QCOMPARE(firstCells(two, "x,z\n1,2\n,\n3,4\n"), "1 ? 3");
        QCOMPARE(firstCells(two, "x,z\r\n,\r\n1,2\r\n\r\n\"\",\"\"\r\n3,4\r\n,"), "? 1 ? 3 ?");
        QCOMPARE(firstCells(two, ",\n1,2\n,\n"), "? 1 ?");
        QCOMPARE(firstCells(two, "x;z;\n1;2;\n;;\n3;4;\n"), "1 ? 3");
        QCOMPARE(firstCells(two, "x,z\n,\n"), "?");
        QCOMPARE(firstCells(two, "New rows,\n,\nx,z\n1,2\n3,4\nSource: the office,\n,\n"), "1 3");
        const std::string regions = "region,x,y\nnorth,1,a\nsouth,3,b\n";
        QCOMPARE(firstCells(regions, "region,x\nnorth,1\n,\nnorth,\nsouth,\n"), "0 ? 0 1");
        QCOMPARE(firstCells(regions, "region,x\nnorth,1\n\nsouth,\n"), "0 1");
        const std::string one = "x,y\n1,a\n3,b\n";
        QCOMPARE(firstCells(one, "x\n\n1\n\n\n3\n\n"), "? 1 ? ? 3");
        QCOMPARE(firstCells(one, "x\n1\n\"\"\n3\n\"\"\n"), "1 ? 3 ?");
        VERIFY_CONTAINS(errorOf([&] { readAfter(two, "x,z\n"); }), "no rows of data");
    }

    void aRowWithoutAnAnswerIsNamed() {
        const NewRows rows = readAfter("x,z,y\n1,2,a\n3,4,b\n", "x,z\n1,2\nx,z\n3,4\n");
        QCOMPARE(rows.values.rows(), 2U);
        QCOMPARE(warningsOf(rows), "Passed over line 3, the header again, without an answer: \"x,z\".");
    }

    void aKnownCategoryIsNoTotal() {
        const NewRows rows = readAfter("brand,litres,y\nTotal,5,a\nShell,7,b\nTotal,2,a\nEsso,3,b\n",
                                       "brand,litres\nShell,1\nEsso,2\nTotal,3\n");
        QCOMPARE(rows.values.rows(), 3U);
    }

    void anOptionMayOnlyRestateWhatTrainingSettled() {
        const ReadingOptions training{.ignore = {"note"}, .categorical = {"code"}};
        const auto refusalWith = [&](const ReadingOptions& options) {
            return errorOf(
                [&] { readAfter("x,code,note,y\n1,7,u,a\n2,8,v,b\n", "x,code,extra\n1,7,0\n", options, training); });
        };
        QCOMPARE(refusalWith(training), "");
        QCOMPARE(refusalWith({.target = "y", .ignore = {"extra"}, .keep = {"x"}, .task = Task::Classification}), "");
        VERIFY_CONTAINS(refusalWith({.ignore = {"nosuch"}}), "\"nosuch\"");
        VERIFY_CONTAINS(refusalWith({.target = "nosuch"}), "\"nosuch\"");
        VERIFY_CONTAINS(refusalWith({.ignore = {"1"}}), "as an input");
        VERIFY_CONTAINS(refusalWith({.keep = {"note"}}), "does not use");
        VERIFY_CONTAINS(refusalWith({.categorical = {"x"}}), "as numbers");
        ReadingOptions numeric;
        numeric.numeric = {"code"};
        VERIFY_CONTAINS(refusalWith(numeric), "as categories");
        VERIFY_CONTAINS(refusalWith({.task = Task::Regression}), "other --task");
    }

    void renamedColumnsGoByEitherName() {
        const std::string training = "a,b,y\n1,2,u\n3,4,v\n";
        for (const char* text : {"b,a\n8,7\n", "b,size\n8,7\n", "7,8\n"})
            QCOMPARE(readAfter(training, text, {}, {.rename = {"a=size"}}).values.at(0, 0), 7.0);
        QCOMPARE(readAfter(training, "b,other\n8,7\n", {.rename = {"other=a"}}).values.at(0, 0), 7.0);
    }

    /// Its per cents and dates are categories, as is #N/A; its codes are numbers; and its "Total" is a row.
    void aRunOfTheFirstReleasePredictsAsItDid() {
        const std::string fixture = projectFile("tests/fixtures/version-1-words");
        saveRun(openRun(fixture + ".indt"), scratchFile("again.indt"));
        for (const std::string& path : {fixture + ".indt", scratchFile("again.indt")}) {
            const Run run = openRun(path);
            const Query query = readQuery(run, fixture + ".csv", readingForNewRows(run));
            QCOMPARE(QString::fromStdString(answersCsv(query, answer(query, run.trees(Reconstructed)))),
                     contentOf(fixture + "-predictions.csv"));
            QVERIFY(query.rows.warnings.empty());
        }
    }
};

const bool newRowsRegistered = registerSuite<NewRowsTest>("new_rows");

} // namespace indt::test

#include "new_rows_test.moc"
