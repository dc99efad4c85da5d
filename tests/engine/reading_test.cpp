#include "support/fixtures.h"
#include "support/suite.h"

#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "reading/columns/table_notes.h"
#include "support/tables.h"

#include <QFile>
#include <QStringEncoder>

#include <rapidcheck.h>

#include <cstdlib>

namespace indt::test {

class ReadingTest : public QObject {
    Q_OBJECT

    static std::string repeated(const std::string& text, std::size_t times) {
        return joined(std::vector(times, text), "");
    }

    /// Not with QProcess, whose way of forking makes TSan refuse every later thread.
    static QByteArray gzipped(const std::string& text) {
        const std::string command = "gzip --force '" + writeScratch("plain", text) + "'";
        if (std::system(command.c_str()) != 0)
            qFatal("This failed: %s", command.c_str());
        return QByteArray::fromStdString(readFile(scratchFile("plain.gz"), std::uint64_t{1} << 30U));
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
        row("blanks and then a tab", "x  kind\n1.5  a\n-2\t\"b\"\n3  a\n");
        row("numpy's header", "# x,kind\n1.5,a\n-2,b\n3,a\n");
        row("numpy's header with blanks", "# made today\n# x kind\n1.5 a\n-2 b\n3 a\n");
        row("a header glued to its mark", "#x\tkind\n1.5\ta\n-2\tb\n3\ta\n");
        row("ARFF", "% notes\n@RELATION r\n\n@attribute x REAL\n@attribute 'kind' { b, 'a'}\n@data\n1.5,a\n% more\n-2, "
                    "'b' % why\r\n3\ta");
        row("sparse ARFF",
            "@relation r\r@attribute x numeric\r@attribute kind{a,b}\r@data\r{0 1.5}\r{0 -2,1 b}\r{ 0 3, 1 a }\r");
        row("gzip", gzipped("x,kind\n1.5,a\n-2,b\n3,a\n"));
        row("two gzip files joined", gzipped("x,kind\n1.5,a\n-") + gzipped("2,b\n3,a\n"));
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)
                          .encode(u"x,kind\n1.5,a\n-2,b\n3,a\n"));
    }

    void readsEverySpellingAlike() {
        QFETCH(QByteArray, text);
        QCOMPARE(cellsOf(tableFrom(text.toStdString())), "x|kind/1.5|a/-2|b/3|a");
    }

    void keepsNamesThatBeginLikeAComment() {
        for (const std::string name : {"#", "# of rooms", "% fat"})
            QCOMPARE(tableFrom(name + ",y\n1.5,a\n2,b\n").layout.names.front(), name);
        QCOMPARE(tableFrom("#x,y\n1.5,a\n2,b\n", {.target = "#x"}).target, 0U);
    }

    void aHeaderOneNameShortMeansRowNames() {
        for (const char* text :
             {"\"x\" \"y\"\n\"1\" 2.5 \"a\"\n\"2\" 3 \"b\"\n", "x\ty\nFiat 128\t2.5\ta\nValiant\t3\tb\n"}) {
            const auto data = dataFrom(text);
            QCOMPARE(data->inputs.size(), 1U);
            QCOMPARE(data->inputs[0].name, "x");
            QCOMPARE(*data->values.columns[0], (std::vector{2.5, 3.0}));
        }
        VERIFY_CONTAINS(refusalOf("x,y\n1,2,a\n1,3,b\n"), "line 2: the row has 3 cells");
        VERIFY_CONTAINS(refusalOf("x,y\n20,2,a\n25,3,b\n"), "line 2: the row has 3 cells");
    }

    void blanksOutweighOneTab() {
        const Table table = tableFrom(
            "18.0   8   307.   70\t\"one big car\"\n15.0   6   ?   71\t\"a van\"\n9.5   4   98.   70\t\"a cab\"\n");
        QCOMPARE(cellsOf(table).section('/', 1, 2), "18|8|307|70|one big car/15|6||71|a van");
    }

    void arffDeclaresTheTypes() {
        const std::string head = "@relation r\n@attribute code {10,2,NA}\n@attribute 'a note' string\n@attribute day "
                                 "date \"MM/dd/yyyy\"\n@attribute n integer\n@data\n";
        const Table table = tableFrom(head + "10,'it\\'s, so',03/04/2024,007\nNA,?,?,2\n2,\"x\",03/05/2024,1\n");
        QCOMPARE(cellsOf(table), "code|a note|day|n/10|it's, so|2024-03-04|7/NA|||2/2|x|2024-03-05|1");
        QCOMPARE(table.columns[0].kind, ColumnKind::Categorical);
        QCOMPARE(table.task, Task::Regression);
        QCOMPARE(dataFrom(head + "10,a,?,1\n2,b,?,2\n", {.target = "code"})->targetColumn.categories,
                 (std::vector<std::string>{"2", "10"}));
        VERIFY_CONTAINS(refusalOf(head + "10,a,?,1\n3,b,?,2\n"), "line 8, column \"code\": \"3\" is not among");
        VERIFY_CONTAINS(refusalOf(head + "10,a,?\n"), "line 7: the row has 3 cells");
        VERIFY_CONTAINS(refusalOf(head + "10,a,?,1,{5}\n"), "weights are not supported");
        VERIFY_CONTAINS(refusalOf("@relation r\n@attribute bag relational\n"), "line 2: the type \"relational\"");
        VERIFY_CONTAINS(refusalOf(head), "lacks");
    }

    void gzipIsCheckedWhole() {
        const std::string csv = numericCsv(20'000, 4);
        std::string packed = gzipped(csv).toStdString();
        QVERIFY(cellsOf(tableFrom(packed)) == cellsOf(tableFrom(csv)));
        VERIFY_CONTAINS(refusalOf(packed.substr(0, packed.size() - 3)), "damaged or cut short");
        packed[packed.size() / 2] ^= 1;
        VERIFY_CONTAINS(refusalOf(packed), "damaged or cut short");
        VERIFY_CONTAINS(refusalOf(repeated(gzipped(std::string(1U << 24U, '1')).toStdString(), 129)),
                        "unpacked, the file is larger");
    }

    void decodingIsStrictInEveryEncoding() {
        const auto classIn = [](const char* encoding, const std::string& bytes) {
            return cellsOf(tableFrom("x,y\n1," + bytes + "\n", {.encoding = encoding})).section('|', -1);
        };
        QCOMPARE(classIn("cp949", "\x8c\x63\xb0\xa1"), "똠가");
        QCOMPARE(classIn("windows-874", "\xa1"), "ก");
        QCOMPARE(classIn("gbk", "\xc4\xea"), "年");
        QCOMPARE(classIn("latin-1", "\xe9"), "é");
        VERIFY_CONTAINS(refusalOf("x,y\n1,a\n2,\xc4\n3,\xc5\n", {.encoding = "gbk"}),
                        "line 3: these bytes are not valid gbk");
        VERIFY_CONTAINS(refusalOf("x,y\n1,a\n2,\xe5\xb9"), "line 3: these bytes are not valid UTF-8");
        VERIFY_CONTAINS(refusalOf("x,y\n1,\ufffd\n" + repeated("2,b\n", 50'000) + "3,\xff\n"), "line 50003:");
        VERIFY_CONTAINS(refusalOf(std::string("x,y\n1,a\0\n", 9)), "line 2: there is a NUL");
        VERIFY_CONTAINS(refusalOf("x,y\n1,a\n", {.encoding = "morse"}), "is not known");
        QCOMPARE(tableFrom("x,y\n" + repeated("1,年年年\n", 40'000)).columns[1].categories.size(), 1U); // across chunks
    }

    void aNamedEncodingOutranksAMark() {
        QCOMPARE(cellsOf(tableFrom("\xff\xfex,y\n1,\xe9\n", {.encoding = "windows-1252"})), "ÿþx|y/1|é");
        QCOMPARE(cellsOf(tableFrom("\xef\xbb\xbfx,y\n1,a\n", {.encoding = "utf-8"})), "x|y/1|a");
    }

    void aStrayQuoteSwallowsNoRows() {
        const std::string rows = repeated("2,p,b\n", 5);
        for (const char* later : {"", "3,\"Small\" box,a\n", "3,\"quoted\",a\n", "3,5\",a\n"})
            VERIFY_CONTAINS(
                refusalOf(joined(std::vector<std::string>{"x,item,y\n", "1,\"Big\" box,a\n", later, ""}, rows)),
                "line 7: text follows a closing quote");
        VERIFY_CONTAINS(refusalOf("x,item,y\n1,\"open,a\n" + rows + "3,\"shut\",a\n"), "line 2: text follows");
        VERIFY_CONTAINS(notesOf(tableFrom("x,item,y\n" + rows + "1,\",a\n" + rows + "3,\",a\n")),
                        "opens on line 7 takes in lines");
        QCOMPARE(cellsOf(tableFrom("x,y\n1,5\" disk\n2,\"a \"big\" one\"\n")), "x|y/1|5\" disk/2|a \"big\" one");
    }

    void renamesColumns() {
        const std::string headless = "1.5,7,a\n2,9,b\n";
        QCOMPARE(cellsOf(tableFrom(headless, {.rename = {"size", "rooms"}})), "size|rooms|column 3/1.5|7|a/2|9|b");
        const Table table =
            tableFrom(headless, {.target = "rooms", .ignore = {"column 1"}, .rename = {"2=rooms", "column 1 = a=b"}});
        QCOMPARE(table.layout.names, (std::vector<std::string>{"a=b", "rooms", "column 3"}));
        QVERIFY(table.target == 1 && table.columns[0].ignored);
        VERIFY_CONTAINS(refusalOf(headless, {.rename = {"x", "x"}}), "two columns would be called \"x\"");
        VERIFY_CONTAINS(refusalOf(headless, {.rename = {"4=x"}}), "is not a column");
        VERIFY_CONTAINS(refusalOf(headless, {.rename = {"a", "b", "c", "d"}}), "4 names");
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

    void aColumnThatCountsIsIgnoredOrNoted() {
        const auto tableOf = [](int start, int step) {
            std::string csv = "patient,x,y\n";
            for (int row = 0; row < 30; ++row)
                csv += QString("%1,%2,%3\n").arg(start + step * row).arg(row % 7).arg(row / 15).toStdString();
            return tableFrom(csv);
        };
        for (const auto& [start, step] : {std::pair{5001, 1}, {-3, 1}, {30, -1}})
            QVERIFY(tableOf(start, step).columns[0].ignored == IgnoreReason::RowNumber);
        QVERIFY(!tableOf(10, 3).columns[0].ignored);
        VERIFY_CONTAINS(notesOf(tableOf(10, 3)), "\"patient\" rises with every row");
    }

    void theDefaultTargetHasSomethingToLearn() {
        for (const auto& [cells, reason] : {std::pair{"ok ok ok ok", "one value"},
                                            {" late  ", "mostly empty"},
                                            {"2024-01-05 2024-01-09 2024-02-01 2024-01-05", "dates"}}) {
            std::string csv = "x,sold,last\n";
            for (int row = 0; row < 4; ++row)
                csv += QString("%1,%2,%3\n")
                           .arg(row * row)
                           .arg(row % 2)
                           .arg(QString(cells).section(' ', row, row))
                           .toStdString();
            const Table table = tableFrom(csv);
            QCOMPARE(table.target, 1U);
            VERIFY_CONTAINS(notesOf(table), reason);
            QCOMPARE(tableFrom(csv, {.target = "last"}).target, 2U);
        }
    }

    void scoresThatFlatterGetANote() {
        constexpr ForestOptions atRandom{.trees = 1, .split = SplitRule::Random};
        const auto caveatsOn = [&](const std::string& csv, const ReadingOptions& options = {}) {
            return QString::fromStdString(joined(caveatsOf(trainForest(dataFrom(csv, options), atRandom)), "\n"));
        };
        const std::string once = numericCsv(50, 3);
        QCOMPARE(caveatsOn(once), "");
        const std::string thrice = once + repeated(once.substr(once.find('\n') + 1), 2);
        const Run run = trainForest(dataFrom(thrice), atRandom);
        const RowSplit& split = run.forest->split;
        const auto repeats = std::count_if(split.heldOut.begin(), split.heldOut.end(), [&](Row row) {
            return std::any_of(split.training.begin(), split.training.end(),
                               [&](Row other) { return other % 50 == row % 50; });
        });
        VERIFY_CONTAINS(caveatsOn(thrice), QString("%1 of 30 held-out rows repeat a training row").arg(repeats));
        const std::string oneClass = QString::fromStdString(once).replace("down", "up").toStdString();
        VERIFY_CONTAINS(caveatsOn(oneClass, {.target = "class"}), "only one class, \"up\"");
        VERIFY_CONTAINS(notesOf(tableFrom(oneClass, {.target = "class"})), "only one class");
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

    void readsTheHabitsOfDownloadedFiles() {
        QCOMPARE(cellsOf(tableFrom("low,2,bad\nhigh,more,good\nlow,more,bad\nhigh,2,good\nlow,2,good\n\n"))
                     .section('/', 0, 1),
                 "column 1|column 2|column 3/low|2|bad");
        QCOMPARE(cellsOf(tableFrom("39, Private, <=50K\n50, ?, >50K\n38, Private, <=50K\n")).section('/', 1, 2),
                 "39|Private|<=50K/50||>50K");
        QCOMPARE(cellsOf(tableFrom("15.2\t\t0.8\t1\n14.8\t0.9\t\t2\n14.2\t0.7\t1\n")).section('/', 1, 2),
                 "15.2|0.8|1/14.8|0.9|2");
        QCOMPARE(cellsOf(tableFrom("CO;T;;\n2,6;13,6;;\n-200;11,9;;\n;;;\n;;;\n", {.missing = {"-200"}})),
                 "CO|T/2.6|13.6/|11.9");
    }

    void quotedCellsKeepWhatIsInThem() {
        const Table table =
            tableFrom("a,b\r\n\"x, y\",\"say \"\"hi\"\"\"\r\n\"two\r\nlines\",\"{\"\"k\"\": [1, 2]}\"\r\n\"\",ʤ",
                      {.header = true});
        QCOMPARE(cellsOf(table), "a|b/x, y|say \"hi\"/two\r\nlines|{\"k\": [1, 2]}/|ʤ");
    }
};

const bool readingRegistered = registerSuite<ReadingTest>("reading");

} // namespace indt::test

#include "reading_test.moc"
