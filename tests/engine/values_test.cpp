#include "support/suite.h"
#include "support/tables.h"

#include "base/random.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/run_file.h"
#include "workflow/predicting.h"

#include <QDateTime>
#include <QLocale>

#include <rapidcheck.h>

namespace indt::test {

/// Amounts, dates, codes and error values.
class ValuesTest : public QObject {
    Q_OBJECT

    static QString readAs(const QString& cells, const ReadingOptions& options = {}, char delimiter = ';') {
        const Table table = tableFrom(fileWithColumn(cells.split('|'), delimiter), options);
        if (table.problem)
            return table.problem->what();
        const Column& column = table.columns[0];
        QStringList texts;
        for (std::size_t row = 0; row < table.rows; ++row)
            texts << QString::fromStdString(column.text(row));
        return (column.kind == ColumnKind::Numeric ? "" : "categories ") + texts.join('|');
    }

    static void addRows(std::initializer_list<std::pair<const char*, const char*>> rows) {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("expected");
        for (const auto& [cells, expected] : rows)
            QTest::newRow(cells) << cells << expected;
    }

private slots:
    void aShareHasTheDigitsThatTellItFromItsNeighbours() {
        QCOMPARE(wholePercentText(0.0085), "0.85%");
        QCOMPARE(wholePercentText(0.0012), "0.12%");
        QCOMPARE(wholePercentText(0.9915), "99.15%");
        QCOMPARE(wholePercentText(0.314), "31%");
        QCOMPARE(wholePercentText(1), "100%");
        QCOMPARE(percentText(0.953), "95.3%");
        QCOMPARE(percentText(0.000073), "0.0073%");
        QCOMPARE(percentText(59'999.0 / 60'000), "99.9983%");
    }

    void rulesShowFewDigitsButEnoughToTellLeavesApart() {
        const auto rulesOf = [](const std::string& rows, Format format) {
            const Run run = trainForest(dataFrom("x,y\n" + rows, {.keep = {"x"}}),
                                        {.trees = 1, .testFraction = 0, .bootstrap = false});
            return QString::fromStdString(exportBytes(run, {format}));
        };
        for (const Format format : {Format::Rules, Format::Dot})
            VERIFY_CONTAINS(rulesOf("1,0.5\n2,1000001\n3,1000002\n", format), "1000002");
        const std::string prices = "0.1,240854.81289692235\n0.2,17.123456789\n";
        VERIFY_CONTAINS(rulesOf(prices, Format::Rules), "if x ≤ 0.15 then y = 240855\n");
        VERIFY_CONTAINS(rulesOf(prices, Format::Dot), "x ≤ 0.15\"");
        VERIFY_CONTAINS(rulesOf(prices, Format::Dot), "17.1235\\n");
        VERIFY_CONTAINS(rulesOf(prices, Format::Python), "240854.81289692235");
        VERIFY_CONTAINS(rulesOf("1,1000000000.25\n2,1000000003.5\n", Format::Rules), "y = 1000000003.5\n");
    }
    void areReadAsWritten_data() {
        addRows({
            {"45%|5.5 %|-3%|0", "45|5.5|-3|0"},
            {"$1,234.50|-$5|$-6|($7.00)|$ (8)|$.5|9", "1234.5|-5|-6|-7|-8|0.5|9"},
            {"1.234,5 €|2\u00a0€|1 000 €", "1234.5|2|1000"},
            {"$-|$5|$ -", "0|5|0"},
            {"2024/03/01 3:15:10 PM GMT+1|0000-00-00 00:00:00", "2024-03-01 14:15:10 UTC|"},
            {"2024/03/01 3:15:10 PM EST|2024/03/01 4:00 CEST", "2024-03-01 15:15:10|2024-03-01 04:00:00"},
            {"£5|NA|£7", "5||7"},
            {"R$ 5,50|R$ 7", "5.5|7"},
            {"USD 5|USD 7.5", "5|7.5"},
            {"5 kr|7 kr", "5|7"},
            {"K5|K7", "categories K5|K7"},
            {"$5|free|$5|free", "categories $5|free|$5|free"},
            {"1|#DIV/0!|#N/A|#WERT!|Err:502|2", "1|||||2"},
            {"007|012|120", "categories 007|012|120"},
            {"00.5|01.5|0", "0.5|1.5|0"},
            {"2024-03-04|2024/3/5|2024.03.06|2024年3月7日", "2024-03-04|2024-03-05|2024-03-06|2024-03-07"},
            {"03/04/2024|13/04/2024", "2024-04-03|2024-04-13"},
            {"3/4/2024|4/13/2024", "2024-03-04|2024-04-13"},
            {"03.04.24|31.12.99|15.01.00", "2024-04-03|1999-12-31|2000-01-15"},
            {"4 Mar 2024|05-MAR-24|March 6th, 2024|Thu, 7 Sept. 2024", "2024-03-04|2024-03-05|2024-03-06|2024-09-07"},
            {"2024-03|Apr 2024|05/2024", "2024-03-01|2024-04-01|2024-05-01"},
            {"9:05|12:30 AM|12:30:15 pm|36:00:00", "09:05:00|00:30:00|12:30:15|36:00:00"},
            {"10.03.04|18.00.00", "10:03:04|18:00:00"},
            {"2024-03-04 09:05|2024-03-05|3/14/2024 1:02:03 PM",
             "2024-03-04 09:05:00|2024-03-05 00:00:00|2024-03-14 13:02:03"},
            {"2024-03-04T00:30:00.25+01:00|1969-12-31T23:59:59.5Z",
             "2024-03-03 23:30:00.25 UTC|1969-12-31 23:59:59.50 UTC"},
            {"2010-11|2011-12|2012-13", "categories 2010-11|2011-12|2012-13"},
            {"1.2.10|1.3.11", "categories 1.2.10|1.3.11"},
            {"1:10|1:100", "categories 1:10|1:100"},
            {"May|June|Monday", "categories May|June|Monday"},
        });
    }

    void areReadAsWritten() {
        QFETCH(QString, cells);
        QTEST(readAs(cells), "expected");
    }

    void doubtsNameThePlaceAndTheOption_data() {
        addRows({
            {"414|1.242|980", "line 3, column \"x\": \"1.242\" may be 1.242 or 1242. Say which with --decimal"},
            {"1.242 €|2.500 €", "\"1.242 €\" may be"},
            {"01/01/2024|03/04/2024", "line 3, column \"x\": \"03/04/2024\" can be read as more than one date. Say "
                                      "which comes first with --date-order"},
            {"24-01-15|24-02-28|24-03-02", "--date-order"},
            {"13/04/2024|14/04/2024|04/15/2024",
             "line 4, column \"x\": \"04/15/2024\" does not fit a column of dates, day first"},
            {"2024-02-28|2024-02-29|2024-02-30", "line 4, column \"x\": \"2024-02-30\" does not fit"},
            {"2024-02-27|soon|2024-02-28", "line 3, column \"x\": \"soon\" does not fit"},
            {"$5|$6|€7", "line 4, column \"x\": \"€7\" does not fit a column of numbers in $"},
            {"45%|0.5|60%|70%", "line 3, column \"x\": \"0.5\" does not fit a column of numbers in %"},
            {"1|2|3%|4", "line 4, column \"x\": \"3%\" is not a number"},
        });
    }

    void doubtsNameThePlaceAndTheOption() {
        QFETCH(QString, cells);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(readAs(cells), expected);
        QCOMPARE(readAs(cells, {.categorical = {"x"}}), "categories " + cells);
    }

    void optionsSettleTheDoubts() {
        QCOMPARE(readAs("414|1.242", {.decimal = DecimalMark::Comma}), "414|1242");
        QCOMPARE(readAs("414|1.242", {.decimal = DecimalMark::Point}), "414|1.242");
        QCOMPARE(readAs("03/04/05|2024-01-02", {.dateOrder = DateOrder::DayFirst}), "2005-04-03|2024-01-02");
        QCOMPARE(readAs("03/04/05|2024-01-02", {.dateOrder = DateOrder::MonthFirst}), "2005-03-04|2024-01-02");
        QCOMPARE(readAs("03/04/05|2024-01-02", {.dateOrder = DateOrder::YearFirst}), "2003-04-05|2024-01-02");
        VERIFY_CONTAINS(readAs("03/04/2024|13/04/2024", {.dateOrder = DateOrder::MonthFirst}), "line 3");
        QCOMPARE(readAs("007|012", {.numeric = {"x"}}), "7|12");
    }

    void theSeparatorBearsOnTheMarks() {
        QCOMPARE(readAs("1.242|2.500", {}, ','), "1.242|2.5");
        VERIFY_CONTAINS(readAs("414|1.242", {}, '\t'), "--decimal");
        QCOMPARE(cellsOf(tableFrom("off;price\n2,5 %;14,99 €\n7,5 %;3,50 €\n1,5 %;9,25 €\n")),
                 "off|price/2.5|14.99/7.5|3.5/1.5|9.25");
        VERIFY_CONTAINS(refusalOf("size;price\n20,5;$59,626\n7,5;$414\n"),
                        "line 2, column \"price\": \"$59,626\" looks like thousands");
        QCOMPARE(readAs("$59,626|$414", {}, ','), "59626|414");
    }

    void theDecimalMarkMayShowLate() {
        const QString head = QString("414|").repeated(40'000);
        QVERIFY(readAs(head + "1.242|2,5").endsWith("|414|1242|2.5"));
        QVERIFY(readAs("1,242|" + head + "2.5").startsWith("1242|414|"));
        VERIFY_CONTAINS(readAs(head + "1.242"), "line 40002");
    }

    void codesAreNotNumbers() {
        QStringList tickets;
        QStringList classes;
        for (int row = 0; row < 60; ++row) {
            tickets << (row % 12 == 0 ? "PC " : "") + QString::number(17'000 + row * 37 % 101);
            classes << QString::number(10'000 + row * 7 % 30).mid(1);
        }
        QVERIFY(tableFrom(fileWithColumn(tickets)).columns[0].ignored == IgnoreReason::Identifier);
        const Table table = tableFrom(fileWithColumn(classes), {.target = "x"});
        QCOMPARE(table.task, Task::Classification);
        QCOMPARE(table.columns[0].categories[6], "0006");
        VERIFY_CONTAINS(notesOf(table), "leading zeros");
        QCOMPARE(dataFrom(fileWithColumn(classes), {.target = "x", .task = Task::Regression})->target->at(1), 7.0);
    }

    void surprisesGetANote() {
        const auto notesWith = [](const QString& cells) {
            return notesOf(tableFrom(fileWithColumn(cells.split('|'))));
        };
        VERIFY_CONTAINS(notesWith("EU|NA|APAC|NA"), "\"NA\" was taken as missing in 2 rows");
        QCOMPARE(notesWith("male|NA|female"), "");
        VERIFY_CONTAINS(notesWith("13/04/55|14/04/72|01/02/99"), "taken for 1969 to 2068");
        QCOMPARE(notesWith("13/04/24|14/04/72|01/02/99"), "");
        VERIFY_CONTAINS(notesWith("1 kg|2.5 kg|3 kg|4 kg|5 kg"), "the unit \"kg\"");
        const Table table = tableFrom("x,y\n1,yes\n2,#N/A\n3,no\n");
        QCOMPARE(table.columns[1].categories.size(), 2U);
        VERIFY_CONTAINS(notesOf(table), "error values count as missing: 1 cell, such as \"#N/A\" on line 3");
    }

    void numbersAgreeWithQt() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            for (int round = 0; round < 200; ++round) {
                const std::string text =
                    fixedText(random.normal() * std::pow(10, random.within(10)), static_cast<int>(random.below(14)));
                RC_ASSERT(parseNumber(text, {}).value_or(missingValue) == QByteArray::fromStdString(text).toDouble());
            }
        }));
    }

    void timestampsAgreeWithQt() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            const QString format = std::array{"yyyy-MM-ddTHH:mm:ss", "dd/MM/yyyy H:mm:ss", "M/d/yyyy h:mm:ss AP",
                                              "ddd, d MMM yyyy HH:mm:ss", "dd.MM.yyyy HH:mm:ss"}[random.below(5)];
            std::vector<double> seconds;
            QStringList cells;
            for (int row = 0; row < 40; ++row) {
                seconds.push_back(std::round(random.within(4e9)));
                cells << QLocale::c().toString(
                    QDateTime::fromSecsSinceEpoch(static_cast<qint64>(seconds.back()), Qt::UTC), format);
            }
            const Column column = tableFrom(fileWithColumn(cells)).columns[0];
            RC_ASSERT(*column.values == seconds);
            RC_ASSERT(column.text(0) == QDateTime::fromSecsSinceEpoch(static_cast<qint64>(seconds[0]), Qt::UTC)
                                            .toString("yyyy-MM-dd HH:mm:ss")
                                            .toStdString());
        }));
    }

    void datesStayDatesInEveryExport() {
        const std::string csv = "day,y\n28/02/2024,a\n29/02/2024,a\n01/03/2024,b\n02/03/2024,b\n";
        const ForestOptions one{.trees = 1, .testFraction = 0, .bootstrap = false};
        saveRun(fitted(dataFrom(csv), one), scratchFile("dates.indt"));
        const Run run = openRun(scratchFile("dates.indt"));
        for (const Format format : {Format::Rules, Format::Dot, Format::Jankowski, Format::Json, Format::Python})
            VERIFY_CONTAINS(QString::fromStdString(exportBytes(run, {format})), "2024-02-29");
        VERIFY_CONTAINS(QString::fromStdString(exportBytes(run, {Format::Rules})), "if day > 2024-02-29 then y = b");

        const ValueStyle stamp{.unit = Unit::Timestamp, .decimals = 1, .utc = true};
        QCOMPARE(thresholdText(3'725.59, stamp), "1970-01-01 01:02:05.5 UTC");
        QCOMPARE(thresholdText(3'725.59, stamp, shortDigits), "1970-01-01 01:02");
        QCOMPARE(thresholdText(1e300, stamp), "1e+300");

        const Run timed = trainForest(dataFrom(csv, {.target = "day", .task = Task::Regression}), one);
        QCOMPARE(csvOf(timed, {86'400 * 0.4, 86'400 * 0.6}), "prediction\n1970-01-01\n1970-01-02\n");
    }
};

const bool valuesRegistered = registerSuite<ValuesTest>("values");

} // namespace indt::test

#include "values_test.moc"
