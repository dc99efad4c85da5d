#include "support/suite.h"
#include "support/tables.h"

#include "base/random.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/run_file.h"
#include "workflow/inducing.h"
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
            {"1,00,000|12,50,000|1,25,00,000.50|999", "100000|1250000|12500000.5|999"},
            {"Rs.1,00,000|Rs. 50", "100000|50"},
            {"100’000.50|1'250'000|1 000", "100000.5|1250000|1000"},
            {"2.1 hp|7 hp|-3hp", "2.1|7|-3"},
            {"2,5 kg|1.200,5 kg", "2.5|1200.5"},
            {"75 m2|80.5 m2", "75|80.5"},
            {"1 year|2 years|10 years", "1|2|10"},
            {"1 low|2 mid|3 high", "categories 1 low|2 mid|3 high"},
            {"1 low|1 low|1 low|1 low|2 high", "categories 1 low|1 low|1 low|1 low|2 high"},
            {"1st|2nd|3rd|12A", "categories 1st|2nd|3rd|12A"},
            {"12 High Street|12 High Street", "categories 12 High Street|12 High Street"},
            {"1|inf|-Inf|+Infinity", "1|inf|-inf|inf"},
            {"Inf|Cav|Art", "categories Inf|Cav|Art"},
            {"00|09|13|23", "0|9|13|23"},
            {"01|75|93", "categories 01|75|93"},
            {"14 septembre 2019|1er août 2019|mardi 5 févr. 2019", "2019-09-14|2019-08-01|2019-02-05"},
            {"14. März 2019|3 de enero de 2020|5 мая 2021 г.", "2019-03-14|2020-01-03|2021-05-05"},
            {"Aug-25|Dec-99|Okt-24", "2025-08-01|1999-12-01|2024-10-01"},
            {"PRO-10|PRO-11|SET-12", "categories PRO-10|PRO-11|SET-12"},
            {"2019Q3|Q1 2020|2020-Q4|2021M02|2020-W01", "2019-07-01|2020-01-01|2020-10-01|2021-02-01|2019-12-30"},
            {"2019. 9. 14.|2019년 10월 3일", "2019-09-14|2019-10-03"},
            {"14SEP2019:00:00:00|01OCT2019:13:05:59", "2019-09-14 00:00:00|2019-10-01 13:05:59"},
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
            {"2 kg|3 kg|4 kg|300 g|200 g", "line 5, column \"x\": \"300 g\" does not fit a column of numbers in kg"},
            {"1.3K|2.5K|936", "line 4, column \"x\": \"936\" does not fit a column of numbers in K"},
            {"1:03:15|17:30|9:10|12:30", "\"17:30\" may be hours and minutes, or minutes and seconds"},
            {"5 kW|2 hp|3 hp|4 hp", "line 2, column \"x\": \"5 kW\" does not fit a column of numbers in hp"},
            {"Aug-01|Aug-15|Sep-30", "\"Aug-01\" may be a month of a year, or a day"},
            {"3 maja 2019|4 maja 2019|5 maja 2019|5 listopada 2019", "line 5"},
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

    void valuesThatCannotBeReadNeverBecomeCategoriesOrAnIdentifier() {
        for (const char* form : {"2019/wk%1", "%1-Aug", "%1.5K", ">%1", "week %1 of 2019", "%1.5-", "$%1.3K", "4h %1m",
                                 "5'%1", "%1 days 09:52:26", "%1.1/50", "4%1:23"})
            for (const int copies : {1, 5}) {
                QStringList cells;
                for (int row = 0; row < 25 * copies; ++row)
                    cells << QString(form).arg(row % 25 + 1);
                const Table table = tableFrom(fileWithColumn(cells));
                const Column& column = table.columns[0];
                QVERIFY2(!column.ignored && (column.kind == ColumnKind::Numeric || table.problem), form);
                QVERIFY(!tableFrom(fileWithColumn(cells), {.categorical = {"x"}}).problem);
            }
    }

    void codesStayCodes() {
        for (const char* form : {"A%1", "%1B", "E11.%1", "INV-2019-10%1", "Room %1", "10.0.0.%1"}) {
            QStringList cells;
            for (int row = 0; row < 200; ++row)
                cells << QString(form).arg(row % 40 + 1);
            const Table table = tableFrom(fileWithColumn(cells));
            QVERIFY2(!table.problem && table.columns[0].kind == ColumnKind::Categorical, form);
        }
    }

    void anIpAddressSaysNothingOfTheDecimalMark() {
        QCOMPARE(tableFrom("x,host,y\n0.126,192.168.100.100,a\n1.5,192.168.100.101,b\n").layout.numbers.decimal,
                 DecimalMark::Point);
    }

    void newRowsMustBeInTheUnitsOfTraining() {
        const auto answerTo = [](const std::string& unit, const std::string& rows) {
            const Run run = trainForest(dataFrom("share,y\n10" + unit + ",low\n60" + unit + ",high\n"),
                                        {.trees = 1, .testFraction = 0, .bootstrap = false});
            QString answers;
            const QString refusal = errorOf([&] {
                answers = QString::fromStdString(
                    csvOf(run, predicted(run, Original, writeScratch("new.csv", "share\n" + rows))));
            });
            return answers + refusal;
        };
        QCOMPARE(answerTo("%", "12\n70\n"), "prediction\nlow\nhigh\n");
        VERIFY_CONTAINS(answerTo("%", "0.12\n0.7\n"), "\"0.12\" may be a fraction");
        VERIFY_CONTAINS(answerTo("%", "12%\n0.7\n"), "\"0.7\" does not fit");
        QCOMPARE(answerTo(" kg", "12 kg\n70 kg\n"), "prediction\nlow\nhigh\n");
        VERIFY_CONTAINS(answerTo(" kg", "12 lb\n70 lb\n"), "\"12 lb\" does not fit");
    }

    void yearsAreNoRowNumbers() {
        std::string csv = "n,year,y\n";
        for (int row = 0; row < 30; ++row)
            csv += std::to_string(row + 1) + "," + std::to_string(1960 + row) + "," + std::to_string(row % 3) + "\n";
        const Table table = tableFrom(csv);
        QVERIFY(table.columns[0].ignored && !table.columns[1].ignored);
    }

    void paddedClassesStayClasses() {
        QStringList cells;
        for (int row = 0; row < 60; ++row)
            cells << QString::number(100 + row % 26).mid(1);
        const Table table = tableFrom(fileWithColumn(cells), {.target = "x"});
        QCOMPARE(table.task, Task::Classification);
        QCOMPARE(table.columns[0].categories[9], "09");
    }

    void anArffDateFollowsItsPattern() {
        const auto read = [](const std::string& pattern, const std::string& cell) {
            const std::string arff = "@relation r\n@attribute d date \"" + pattern +
                                     "\"\n@attribute y {p,q}\n@data\n'" + cell + "',p\n?,q\n";
            const QString refusal = refusalOf(arff, {.target = "y"});
            return refusal.isEmpty() ? QString::fromStdString(tableFrom(arff).columns[0].text(0)) : refusal;
        };
        QCOMPARE(read("ddMMyyyy", "01042021"), "2021-04-01");
        QCOMPARE(read("yy-MMM-dd", "21-Apr-03"), "2021-04-03");
        QCOMPARE(read("yyyy-dd-MM", "2021-03-04"), "2021-04-03");
        QCOMPARE(read("yyyy-MM-dd'T'HH:mm:ss.SSSZ", "2021-04-03T10:00:00.250+0100"), "2021-04-03 09:00:00.250 UTC");
        QCOMPARE(read("hh:mm a", "01:30 PM"), "13:30:00");
        VERIFY_CONTAINS(read("ddMMyyyy", "2021-04-01"), "line 5: \"2021-04-01\" does not follow the pattern");
        VERIFY_CONTAINS(read("yyyy-DDD", "2021-100"), "is not supported");
    }

    void infiniteInputsAreTheEndsOfTheirColumn() {
        std::string csv = "x,y\n";
        for (int row = 0; row < 10; ++row)
            csv += "-inf,low\n" + std::to_string(row) + ".5,mid\ninf,high\n";
        const std::string rows = writeScratch("endless.csv", "x\n-inf\n0.5\n9.5\ninf\n");
        const Run run = reopened(fitted(dataFrom(csv), {.trees = 1, .testFraction = 0, .bootstrap = false}));
        QCOMPARE(csvOf(run, predicted(run, Reconstructed, rows)), "prediction\nlow\nmid\nmid\nhigh\n");
        const std::vector<double>& cuts = run.forest->schema.features[0].cuts;
        QCOMPARE(std::pair(cuts.front(), cuts.back()), std::pair(0.0, 14.0));
        const Induction found = induceTree(*run.forest, {.options = {.effort = 0.05}});
        QCOMPARE(found.trees.front().trainScore, 1.0);
        VERIFY_CONTAINS(refusalOf(csv, {.target = "x"}), "infinite values");
        VERIFY_CONTAINS(errorOf([&] { trainForest(dataFrom(csv), {.pca = true}); }), "infinite");
    }

    void otherProgramsTablesAreRefusedByName() {
        VERIFY_CONTAINS(refusalOf(std::string("PAR1\x15\x04\0\0PAR1", 12)), "a Parquet file. Save it as CSV");
        VERIFY_CONTAINS(refusalOf(std::string("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", 9)), "old .xls workbook");
        QCOMPARE(cellsOf(tableFrom("PAR1,y\n1,a\n2,b\n")), "PAR1|y/1|a/2|b");
    }

    void surprisesGetANote() {
        const auto notesWith = [](const QString& cells) {
            return notesOf(tableFrom(fileWithColumn(cells.split('|'))));
        };
        VERIFY_CONTAINS(notesWith("EU|NA|APAC|NA"), "\"NA\" was taken as missing in 2 rows");
        QCOMPARE(notesWith("male|NA|female"), "");
        VERIFY_CONTAINS(notesWith("13/04/55|14/04/72|01/02/99"), "taken for 1969 to 2068");
        QCOMPARE(notesWith("13/04/24|14/04/72|01/02/99"), "");
        VERIFY_CONTAINS(notesWith("1 year|2 years|3 years|4 years|5 years|10+ years|10+ years|< 1 year"),
                        "read as categories, since");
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
