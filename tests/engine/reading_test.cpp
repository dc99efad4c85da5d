#include "support/fixtures.h"
#include "support/suite.h"

#include "base/random.h"
#include "base/text.h"
#include "reading/input_reader.h"
#include "reading/table_notes.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>

#include <rapidcheck.h>

namespace indt::test {

class ReadingTest : public QObject {
    Q_OBJECT

    static QString cellsOf(const Table& table) {
        std::string text = joined(table.layout.names, "|");
        for (std::size_t row = 0; row < table.rows; ++row)
            for (const Column& column : table.columns)
                text += (&column == table.columns.data() ? "/" : "|") + column.text(row);
        return QString::fromStdString(text);
    }

    static QString refusalOf(const std::string& text, const ReadingOptions& options = {}) {
        return errorOf([&] { dataFrom(text, options); });
    }

    static std::string repeated(const std::string& text, std::size_t times) {
        return joined(std::vector(times, text), "");
    }

private slots:
    void readsEverySpellingAlike_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("plain", "x,kind\n1.5,a\n-2,b\n3,a\n");
        row("semicolons and decimal commas", "x;kind\n1,5;a\n-2;b\n3;a\n");
        row("tabs", "x\tkind\n1.5\ta\n-2\tb\n3\ta");
        row("bars", "x|kind\n1.5|a\n-2|b\n3|a\n");
        row("blanks", "x   kind\n 1.5 a\n-2\t b\n3  a \n");
        row("quotes", "\"x\",\"kind\"\n\"1.5\",\"a\"\n-2,b\n+3,a\n");
        row("CRLF and a mark", "\xef\xbb\xbfx,kind\r\n1.5,a\r\n-2,b\r\n3,a\r\n");
        row("CR", "x,kind\r1.5,a\r-2,b\r3,a\r");
        row("padding", "x , kind\n 1.5 , a\n-2, b \n3,a\n");
        row("a title and empty rows", "Results of May\n\nx,kind\n1.5,a\n,\n\n-2,b\n3,a\n,\n");
        row("trailing separators", "x,kind,\n1.5,a,\n-2,b,\n3,a,\n");
        row("a trailing separator on rows only", "x,kind\n1.5,a,\n-2,b,\n3,a,\n");
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)
                          .encode(u"x,kind\n1.5,a\n-2,b\n3,a\n"));
    }

    void readsEverySpellingAlike() {
        QFETCH(QByteArray, text);
        QCOMPARE(cellsOf(tableFrom(text.toStdString())), "x|kind/1.5|a/-2|b/3|a");
    }

    void namesUnnamedAndRepeatedColumns() {
        QCOMPARE(cellsOf(tableFrom(",a,a\n1,2,3\n")), "column 1|a|a (2)/1|2|3");
        QCOMPARE(cellsOf(tableFrom("1,2,u\n3,4,u\n")), "column 1|column 2|column 3/1|2|u/3|4|u");
    }

    void findsColumnsLoosely() {
        QCOMPARE(tableFrom("Petal Width,y\n1,a\n2,b\n", {.target = " petal width"}).target, 0U);
        VERIFY_CONTAINS(refusalOf("ab,AB,y\n1,2,a\n", {.target = "Ab"}), "fits both");
    }

    void missingCellsKeepTheType() {
        const Table table = tableFrom("x,region,y\n1,NA,a\n?,EU,b\nNaN,EU,a\n,EU,b\nnull,EU,\n");
        QCOMPARE(table.columns[0].kind, ColumnKind::Numeric);
        QCOMPARE(table.columns[0].missing, 4U);
        QCOMPARE(table.usableRows(), 4U);
        QCOMPARE(tableFrom("region,y\nNA,1\nEU,2\n", {.missing = {"?"}}).columns[0].missing, 0U);
    }

    void warnsOfCategoriesThatLookAlike() {
        const auto notesWith = [](const std::string& other) {
            return notesOn(tableFrom("x,y\n1,café\n2," + other + "\n")).size();
        };
        for (const char* other : {"Café", "café.", "cafe\u0301", "ｃafé"})
            QCOMPARE(notesWith(other), 1U);
        QCOMPARE(notesWith("tea"), 0U);
    }

    void choosesTheTask() {
        std::string twenty = "x,y\n";
        for (int row = 0; row < 20; ++row)
            twenty += "1," + std::to_string(row * 3) + "\n";
        QCOMPARE(tableFrom(twenty).task, Task::Classification);
        QCOMPARE(tableFrom(twenty + "1,100\n").task, Task::Regression);
        QCOMPARE(tableFrom("x,y\n1,0.5\n2,1\n").task, Task::Regression);
    }

    void ignoresWhatCannotGeneralise() {
        std::string csv = "n,code,note,nothing,x,y\n";
        for (int row = 1; row <= 30; ++row)
            csv +=
                QString("%1,K%1z,this is remark number %1,,%2,%3\n").arg(row).arg(row % 7).arg(row % 2).toStdString();
        const Table table = tableFrom(csv);
        const std::array reasons{IgnoreReason::RowNumber, IgnoreReason::Identifier, IgnoreReason::FreeText,
                                 IgnoreReason::Empty};
        for (std::size_t column = 0; column < reasons.size(); ++column)
            QVERIFY(table.columns[column].ignored == reasons[column]);
        QCOMPARE(dataFrom(csv)->inputs.size(), 1U);
        QCOMPARE(dataFrom(csv, {.keep = {"n", "code"}})->inputs.size(), 3U);
    }

    void namesPlaceAndRemedy() {
        VERIFY_CONTAINS(refusalOf("a,b\n1,2\n\"x\ny\",2\n3\n4,5\n"), "test.csv, line 5: the row has 1 cell");
        VERIFY_CONTAINS(refusalOf("a,b\n" + repeated("1.5,x\n", 20) + "Nancy,x\n"),
                        "line 22, column \"a\": \"Nancy\" is not a number");
        VERIFY_CONTAINS(refusalOf("a,b\n1,x\n2,caf\xe9\n"),
                        "line 3: these bytes are not valid UTF-8. Name the file's encoding with --encoding");
        QCOMPARE(cellsOf(tableFrom("a,b\n2,caf\xe9\x80\n", {.encoding = "windows-1252"})), "a|b/2|café€");
        VERIFY_CONTAINS(refusalOf("a,b\n1,x\n2,\"open\n3,y\n"), "line 3: a quote opens");
        VERIFY_CONTAINS(refusalOf("a;b\n1,234;x\n2,345;y\n"), "--decimal");
        VERIFY_CONTAINS(refusalOf(std::string("PK\x03\x04\x14\0\0\0rest", 12)), "workbook");
        VERIFY_CONTAINS(refusalOf("a,b\n"), "no rows");
    }

    void refusesWhatIsPastTheLimits() {
        VERIFY_CONTAINS(refusalOf(repeated("1,", 10'005) + "2\n"), "10,000 columns");
        VERIFY_CONTAINS(refusalOf("a,b\n1," + std::string((1U << 20U) + 10, 'x') + "\n"), "1 MiB");
        std::string classes = "x,y\n";
        for (int row = 0; row <= 1000; ++row)
            classes += "1,c" + std::to_string(row) + "\n";
        VERIFY_CONTAINS(refusalOf(classes, {.target = "y"}), "1,001 classes");
        VERIFY_CONTAINS(refusalOf("x,y\n1,1e-170\n2,3e-170\n"),
                        "column \"y\": the target's values differ by less than");
        VERIFY_CONTAINS(refusalOf("x,y\n1,0.5\n2,-3e170\n"), "beyond 1e100");
        QCOMPARE(refusalOf("x,y\n1,1e-170\n2,0.5\n"), "");
        const std::string huge = writeScratch("huge.csv", "a,b\n");
        QVERIFY(QFile::resize(huge.c_str(), (qint64{2} << 30) + 1));
        VERIFY_CONTAINS(errorOf([&] { readTable(huge, {}); }), "2 GiB");
    }

    void readsNewRowsAsTrainingDid() {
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

    void writtenTablesReadBack() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            const std::string delimiter(1, ",;\t|"[random.below(4)]);
            const std::string lineEnd = std::array{"\n", "\r\n", "\r"}[random.below(3)];
            const bool decimalComma = delimiter == ";" && random.below(2) == 0;
            const std::array<std::string, 6> words{"plain",      "two words",   "a,b;c|d",
                                                   "say \"hi\"", "line\nbreak", "ünï 年"};
            std::string text = "number" + delimiter + "word" + delimiter + "label" + lineEnd;
            std::string expected = "number|word|label";
            for (std::size_t row = 0, rows = 5 + random.below(40); row < rows; ++row) {
                const std::string number =
                    row > 0 && random.below(8) == 0 ? "" : exactText(random.normal() * std::pow(10, random.within(8)));
                const std::string& word = words[random.below(words.size())];
                const QString written = QString::fromStdString(number).replace('.', decimalComma ? ',' : '.');
                text += joined(std::array{written.toStdString(),
                                          '"' + QString::fromStdString(word).replace("\"", "\"\"").toStdString() + '"',
                                          "k" + lineEnd},
                               delimiter);
                expected += joined(std::array{"/" + number, word, std::string("k")}, "|");
            }
            RC_ASSERT(cellsOf(tableFrom(text)).toStdString() == expected);
        }));
    }

    void readsWildFiles() {
        REQUIRE_SHARED_DATA();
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
            const Table table = readTable(sharedFile("data/wild/") + wild.file, wild.options);
            std::size_t missing = 0;
            for (const Column& column : table.columns)
                missing += column.missing;
            QVERIFY2(table.rows == wild.rows && table.columns.size() == wild.columns && missing == wild.missing &&
                         !table.problem,
                     wild.file);
        }
    }

    void readsCsvSpectrum() {
        REQUIRE_SHARED_DATA();
        for (const char* name : {"comma_in_quotes", "empty", "empty_crlf", "escaped_quotes", "json", "newlines",
                                 "newlines_crlf", "quotes_and_newlines", "simple", "simple_crlf", "utf8"}) {
            const std::string path = sharedFile("data/csv-spectrum/csvs/") + name + ".csv";
            const Table table =
                readTable(path, {.categorical = readTable(path, {.header = true}).layout.names, .header = true});
            const QJsonArray expected =
                QJsonDocument::fromJson(contentOf(sharedFile("data/csv-spectrum/json/") + name + ".json").toUtf8())
                    .array();
            QCOMPARE(static_cast<qsizetype>(table.rows), expected.size());
            for (const Column& column : table.columns)
                for (qsizetype row = 0; row < expected.size(); ++row)
                    QCOMPARE(QString::fromStdString(column.text(row)), expected[row][column.name.c_str()].toString());
        }
    }
};

const bool readingRegistered = registerSuite<ReadingTest>("reading");

} // namespace indt::test

#include "reading_test.moc"
