#include "base/random.h"
#include "reading/workbook/cell_formats.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "support/tables.h"
#include "support/workbooks.h"

namespace indt::test {

/// Workbooks that are odd or damaged. Those that real libraries write are in check_workbooks.py.
class WorkbookTest : public QObject {
    Q_OBJECT

    const std::string rows_ = sheetRowsOf("x,y\n1,a\n2,b\n");

    QString refusalWithRow(const std::string& cells) const {
        return refusalOf(workbookOf({{"S", rows_ + "<row>" + cells + "</row>"}}));
    }

private slots:
    void aFormatSaysWhetherANumberIsADate() {
        using enum CellFormat;
        for (const auto& [code, format] : {std::pair{"General", Number},
                                           {"#,##0.00 \"days\"", Number},
                                           {"0.00E+00", Number},
                                           {"[Red]0\\m", Number},
                                           {"@", Number},
                                           {"0.0%", Percent},
                                           {"0\"%\"", Number},
                                           {"[$-409]d\\-mmm\\-yy;@", Date},
                                           {"MMMM", Date},
                                           {"dd/mm/yyyy hh:mm", Date},
                                           {"[h]:mm", Time},
                                           {"mm:ss.0", Time},
                                           {"h:mm AM/PM", Time}})
            QVERIFY2(formatOfCode(code) == format, code);
    }

    void daysCountFromEitherStart() {
        QCOMPARE(textOfDays(1, CellFormat::Date, DateSystem::From1900), "1900-01-01");
        QCOMPARE(textOfDays(61, CellFormat::Date, DateSystem::From1900), "1900-03-01");
        QCOMPARE(textOfDays(0, CellFormat::Date, DateSystem::From1904), "1904-01-01");
        QCOMPARE(textOfDays(45'000.99999999999, CellFormat::Date, DateSystem::From1900), "2023-03-16");
        QCOMPARE(textOfDays(1.5, CellFormat::Time, DateSystem::From1904), "36:00:00");
    }

    void textIsJoinedFromItsRuns() {
        const std::string rich =
            R"(<row><c><v>3</v></c><c t="inlineStr"><is><r><t>a_x0042_</t></r><r><t> c</t></r><rPh><t>hint</t></rPh></is></c></row>)";
        QCOMPARE(cellsOf(tableFrom(workbookOf({{"S", rows_ + rich}}))), "x|y/1|a/2|b/3|aB c");
    }

    void severalTablesMustBeChosenFrom() {
        const std::string book =
            workbookOf({{"Notes", sheetRowsOf("About\nthis")}, {"One", rows_}, {"Two", sheetRowsOf("u,v\n3,c\n4,d")}});
        VERIFY_CONTAINS(refusalOf(book), "any of the sheets One, Two. Choose one with --sheet");
        QCOMPARE(cellsOf(tableFrom(book, {.sheet = "two"})), "u|v/3|c/4|d");
        VERIFY_CONTAINS(refusalOf(book, {.sheet = "Three"}), "Give one of: Notes, One, Two");
    }

    void aSumOfTheCellsAboveNeedsNoLabel() {
        const auto rowsWith = [](const std::string& formula) {
            const std::string last = "<row><c><f>" + formula + "</f><v>6</v></c><c><v>15</v></c></row>";
            return tableFrom(workbookOf({{"S", sheetRowsOf("x,y\n1,4\n2,5\n3,6") + last}})).rows;
        };
        QCOMPARE(rowsWith("SUM(A2:A4)"), 3U);
        QCOMPARE(rowsWith("SUBTOTAL(109,Table1[x])"), 3U);
        QCOMPARE(rowsWith("2*A4"), 4U);
    }

    void damageIsRefused() {
        for (const char* cells :
             {R"(<c t="s"><v>7</v></c>)", R"(<c r="ZZZZ9"><v>1</v></c>)", R"(<c r="A9999999"><v>1</v></c>)", "<c>"})
            VERIFY_CONTAINS(refusalWithRow(cells), "damaged");
        VERIFY_CONTAINS(refusalWithRow(R"(<c r="XFD4"><v>1</v></c>)"), "10,000 columns");
        VERIFY_CONTAINS(refusalWithRow("<c><v>" + std::string(9U << 20U, ' ') + "</v></c>"), "1 MiB");
        VERIFY_CONTAINS(refusalOf(zipOf({{"data.csv", "x,y\n1,a\n"}})), "no .xlsx workbook");
    }

    void anEntryMustKeepToItsStatedSize() {
        std::string book = workbookOf({{"S", rows_ + std::string(1U << 20U, ' ')}});
        constexpr std::size_t sizeBeforeName = 22;
        book.replace(book.rfind("xl/S.xml") - sizeBeforeName, 4, std::string("\0\1\0\0", 4));
        VERIFY_CONTAINS(refusalOf(book), "damaged");
    }

    void aCutOrAlteredFileIsReadRightOrRefused() {
        const std::string book = workbookOf({{"S", rows_}});
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            std::string altered = book.substr(0, trial % 3 == 0 ? 4 + random.below(book.size() - 4) : book.size());
            altered[std::min(4 + random.below(book.size()), altered.size() - 1)] = static_cast<char>(random.below(256));
            if (refusalOf(altered).isEmpty())
                QCOMPARE(cellsOf(tableFrom(altered)), "x|y/1|a/2|b");
        }
    }
};

const bool workbookRegistered = registerSuite<WorkbookTest>("workbook");

} // namespace indt::test

#include "workbook_test.moc"
