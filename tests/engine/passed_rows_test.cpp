#include "support/suite.h"
#include "support/tables.h"

#include "base/random.h"

#include <rapidcheck.h>

namespace indt::test {

/// Rows that are not data.
class PassedRowsTest : public QObject {
    Q_OBJECT

    // The weights add up to 60 and 90 in the two halves, and the boxes to 14 and 16.
    const QStringList textFirst_{"depot,weight,boxes,late",
                                 "east,10.5,2,no",
                                 "west,20.25,7,yes",
                                 "east,9.25,1,no",
                                 "west,12,3,no",
                                 "east,8,1,yes",
                                 "west,30.5,4,yes",
                                 "east,14.5,2,no",
                                 "west,25,5,yes",
                                 "east,11,3,no",
                                 "west,9,2,no"};
    const QStringList numberFirst_ = rearranged({1, 2, 0, 3});
    const QStringList onlyText_ = rearranged({0, 3});

    QStringList rearranged(const std::vector<int>& columns) const {
        QStringList lines;
        for (const QString& line : textFirst_) {
            QStringList cells;
            for (const int column : columns)
                cells << line.section(',', column, column);
            lines << cells.join(',');
        }
        return lines;
    }

    /// With `extra` starting on that line.
    static std::string with(QStringList lines, int line, const QString& extra) {
        lines.insert(line - 1, extra);
        return (lines.join('\n') + '\n').toStdString();
    }

    static Table clean(const QStringList& lines) { return tableFrom(lines.join('\n').toStdString()); }

    static void addColumns() {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("extra");
        QTest::addColumn<QString>("message");
    }

    static void addRow(const QStringList& lines, int line, const char* extra, const char* message) {
        QTest::addRow("%s: %d %s", qPrintable(lines.front()), line, qPrintable(QString(extra).left(40).simplified()))
            << lines << line << extra << message;
    }

private slots:
    void areLeftOutAndListed_data() {
        addColumns();
        for (const QStringList& lines : {textFirst_, numberFirst_, onlyText_}) {
            addRow(lines, 1, "# by the scale, model 2\n#\n# a, b\n# units: kg, n, -, -", "lines 1 to 4, comments");
            addRow(lines, 1, qPrintable(QString("# a remark, of many\n").repeated(300) + "#end"),
                   "lines 1 to 301, comments");
            addRow(lines, 1, "% from the lab", "line 1, a comment");
            addRow(lines, 1, "Deliveries in May\n", "line 1, a title");
            addRow(lines, 2, "# first day", "line 2, a comment");
            addRow(lines, 7, "#second day", "line 7, a comment: \"#second day\"");
            addRow(lines, 7, "// rain, wind, and snow", "line 7, a comment");
            addRow(lines, 7, "# second day,,,", "line 7, a comment");
            addRow(lines, 7, qPrintable(lines.front()), "line 7, the header again");
            addRow(lines, 7, qPrintable("\ufeff" + lines.front().toUpper()), "line 7, the header again");
            addRow(lines, 7, ",,,", "line 7, an empty row");
            addRow(lines, 12, "Source: the depots", "line 12, a footer");
            addRow(lines, 12, "\nProvisional\n* some are estimated", "lines 13 to 14, a footer");
            addRow(lines, 12, "(10 rows)", "line 12, a footer");
            addRow(lines, 12, "Source: the depots,,,", "line 12, a footer");
        }
        for (const QStringList& lines : {textFirst_, numberFirst_}) {
            addRow(lines, 7, "# rain, wind, snow, hail", "line 7, a comment");
            addRow(lines, 12, "Source: the depots, 2024", "line 12, a footer");
            addRow(lines, 12, "Made by the office, on paper, by hand, at noon", "line 12, a footer");
        }
        addRow(numberFirst_, 12, "10 rows selected", "line 12, a footer");
        addRow(numberFirst_, 2, "kg,count,,", "line 2, a row of units");
        addRow(numberFirst_, 2, "Zentner,Stück,,", "line 2, a row of units");
        addRow(numberFirst_, 2, "[kg],-,-,-", "line 2, a row of units");
        addRow(numberFirst_, 2, "(m³),1/day\nreal,whole,text,text", "lines 2 to 3, rows of units");
        addRow(textFirst_, 2, ",kg,,", "line 2, a row of units");
        addRow(textFirst_, 12, "Total,150,30,", "line 12, a total: \"Total,150,30\"");
        addRow(textFirst_, 12, "GRAND TOTAL:,150.0,30,4\nAverage,15,3,\nMax,30.5,7,\nSource: us",
               "lines 12 to 14, totals");
        addRow(textFirst_, 12, "Min,8,1,\nMean,15,3,", "lines 12 to 13, totals");
        addRow(textFirst_, 12, "Total,,,", "line 12, a total");
        addRow(textFirst_, 12, "Mean,15,3,\nStd dev,7,2,\nSD,7,2,", "lines 12 to 14, totals");
        addRow(textFirst_, 12, "Mean,15,3,", "line 12, a total");
        addRow(textFirst_, 12, "Yhteensä,150,30,", "line 12, a total");
        addRow(textFirst_, 12, "Total,150", "line 12, a footer");
        addRow(textFirst_, 2, "Total,150,30,", "line 2, a total");
        addRow(textFirst_, 7, "Subtotal,60,14,", "line 7, a total");
        addRow(numberFirst_, 12, "Total,30,,", "line 12, a total");
        addRow(numberFirst_, 12, "150,30,Total,", "line 12, a total");
    }

    void areLeftOutAndListed() {
        QFETCH(QStringList, lines);
        QFETCH(int, line);
        QFETCH(QString, extra);
        QFETCH(QString, message);
        for (const char delimiter : {',', ';', '\t'}) {
            std::string text = with(lines, line, extra);
            std::replace(text.begin(), text.end(), ',', delimiter);
            QCOMPARE(refusalOf(text), "");
            const Table table = tableFrom(text);
            QCOMPARE(cellsOf(table), cellsOf(clean(lines)));
            VERIFY_CONTAINS(notesOf(table), "Passed over " + (delimiter == ',' ? message : message.section(':', 0, 0)));
        }
    }

    void aLastRowWithoutALabelIsDataEvenIfItIsTheSum() {
        QCOMPARE(tableFrom("cells,y\n1,1\n1,1\n2,2\n4,4\n8,8\n16,16\n32,32\n").rows, 7U);
    }

    void doubtfulOnesAreRefusedByTheirLine_data() {
        addColumns();
        addRow(textFirst_, 12, "Total,170,41,", "labelled as a total");
        addRow(textFirst_, 7, "# east,12,3,no", "a comment or data");
        addRow(textFirst_, 7, "Second day", "the row has 1 cell");
        addRow(textFirst_, 7, "Source: the depots", "the row has 1 cell");
        addRow(textFirst_, 12, "east", "the row has 1 cell");
        addRow(textFirst_, 12, "east,12", "the row has 2 cells");
        addRow(textFirst_, 12, "east,twelve,three,no", "\"twelve\" is not a number");
        addRow(textFirst_, 2, "east,twelve,three,no", "\"twelve\" is not a number");
        addRow(textFirst_, 2, "north,ND,ND,", "\"ND\" is not a number");
        addRow(textFirst_, 2, "north,unknown,few,maybe", "\"unknown\" is not a number");
        addRow(textFirst_, 2, "north,12a,,", "\"12a\" is not a number");
        addRow(numberFirst_, 12, "\n12.", "the row has 1 cell");
        addRow(numberFirst_, 12, "about 12,3,east", "the row has 3 cells");
        addRow(numberFirst_, 7, "#12,3,east,no", "\"#12\" is not a number");
        addRow(numberFirst_, 7, "kg,count,,", "\"kg\" is not a number");
    }

    void doubtfulOnesAreRefusedByTheirLine() {
        QFETCH(QStringList, lines);
        QFETCH(int, line);
        QFETCH(QString, extra);
        QFETCH(QString, message);
        const QString refusal = refusalOf(with(lines, line, extra));
        VERIFY_CONTAINS(refusal, message);
        VERIFY_CONTAINS(refusal, "line " + QString::number(line + extra.count('\n')));
    }

    void lookalikesAreKept_data() {
        addColumns();
        for (const int line : {2, 7, 12})
            for (const char* extra : {"#ff0000,12,3,no", "\"# 1\",12,3,no", "#N/A,12,3,no", "Total Recall,12,3,no",
                                      "Average,12,3,no", "Max,12,3,no", "One more far depot,12,3,no", "east,,,no"})
                addRow(textFirst_, line, extra, "");
        addRow(numberFirst_, 2, "#N/A,3,east,no", "");
        addRow(textFirst_, 12, "east,150,30,no", "");
        addRow(textFirst_, 7, "Total,12,3,no", "line 7 is labelled as a total but does not add up");
    }

    void lookalikesAreKept() {
        QFETCH(QStringList, lines);
        QFETCH(int, line);
        QFETCH(QString, extra);
        QFETCH(QString, message);
        const Table table = tableFrom(with(lines, line, extra));
        QCOMPARE(table.rows, 11U);
        QVERIFY(!table.problem);
        VERIFY_CONTAINS(notesOf(table), message);
    }

    void subtotalsAndTheirTotal() {
        QStringList lines = textFirst_;
        lines.insert(6, "Monday total,60,14,");
        const Table table = tableFrom(with(lines, 13, "Tuesday total,90,16,\nTotal,150,30,"));
        QCOMPARE(cellsOf(table), cellsOf(clean(textFirst_)));
        QCOMPARE(notesOf(table).count("Passed over"), 2);
    }

    void aTotalOfAmounts() {
        const Table table = tableFrom("item,cost\na,$5.00\nb,\"$1,200.50\"\na,$7.25\nb,$1.00\nTotal,\"$1,213.75\"\n");
        QCOMPARE(cellsOf(table), "item|cost/a|5/b|1200.5/a|7.25/b|1");
    }

    void aPreambleAboveColumnsNamedByYears() {
        std::string csv = "Source,The bank,\nUpdated,2024-06-28,\n\nland,measure,1960,1961,\n";
        for (int row = 0; row < 12; ++row)
            csv += QString("L%1,people,%2,%3,\n").arg(row).arg(500 + row * row).arg(700 - row * row).toStdString();
        VERIFY_CONTAINS(refusalOf(csv), "line 4: this row could be column names or data");
        const Table table = tableFrom(csv, {.header = true});
        QCOMPARE(cellsOf(table).section('/', 0, 1), "land|measure|1960|1961/L0|people|500|700");
        QCOMPARE(table.rows, 12U);
    }

    void namesAndUnitsThatAreBothMarked() {
        const Table table = tableFrom("#YY WSPD PRES\n#yr m/s hPa\n2024 5.5 1013\n2024 7 990\n");
        QCOMPARE(cellsOf(table), "YY|WSPD|PRES/2024|5.5|1013/2024|7|990");
        VERIFY_CONTAINS(notesOf(table), "Passed over line 2");
    }

    void manyAreCounted() {
        const Table table = tableFrom("x,y\n" + QString("1,a\n# note\n2,b\n").repeated(25).toStdString());
        QCOMPARE(table.rows, 50U);
        VERIFY_CONTAINS(notesOf(table), "Passed over 15 more rows");
    }

    void noRowOfACleanTableIsPassedOver() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            const std::array<const char*, 8> words{"#1", "Average", "Total Recall", "a: b", "one two three four",
                                                   "*",  "%",       "Max"};
            const std::size_t rows = 12 + random.below(30);
            const std::size_t textColumn = random.below(3);
            std::string text = "a,b,c\n";
            for (std::size_t cell = 0; cell < 3 * rows; ++cell)
                text += (cell % 3 == textColumn ? words[cell < 24 ? cell / 3 : random.below(words.size())]
                                                : std::to_string(random.below(1000))) +
                        (cell % 3 == 2 ? "\n" : ",");
            RC_ASSERT(tableFrom(text).rows == rows);
        }));
    }
};

const bool passedRowsRegistered = registerSuite<PassedRowsTest>("passed_rows");

} // namespace indt::test

#include "passed_rows_test.moc"
