#include "cli/program.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "support/workbooks.h"

namespace indt::test {

/// The program under a cap on its address space, which a sanitizer's build cannot run under.
class MemoryCapsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { writeScratch("data.csv", numericCsv(600, 8)); }

    void goesOnWithTheThreadsThatItCanHave() {
        QCOMPARE(printed("indt fit data.csv --trees 200 --threads 1 -o one.indt >/dev/null"), "");
        for (const QString limits : {"-v 1000000", "-v 1000000 -s 2000000"}) // in the second, no stack fits
            QCOMPARE(printed("ulimit " + limits +
                             "; timeout -s KILL 100 indt fit data.csv --trees 200 --threads 64 -o many.indt "
                             ">/dev/null; cmp one.indt many.indt"),
                     "");
    }

    void savesAndOpensInLittleMoreThanTheFitsMemory() {
        // The fit alone needs about 270 MB of address space. A copy of its 80 MB file would not fit beside it.
        QCOMPARE(printed("ulimit -v 340000; indt fit data.csv --trees 4000 --threads 1 -o large.indt >/dev/null;"
                         "indt export large.indt --threads 1 --format weights -o /dev/null;"
                         "indt predict large.indt data.csv --threads 1 | wc -l"),
                 "601\n");
    }

    void aWorkbookThatUnpacksPastTheLimitIsRefusedUnderAMemoryCap() {
        // Only the archive's list of sizes is read, so an entry need not be as large as it says.
        std::string archive = zipOf({{"xl/sharedStrings.xml", "<sst/>"}});
        constexpr std::size_t sizeInListing = 24;
        archive.replace(archive.find("PK\x01\x02") + sizeInListing, 4, "\xf0\xff\xff\xff");
        writeScratch("huge.xlsx", archive);
        VERIFY_CONTAINS(shell("ulimit -v 400000; indt inspect huge.xlsx").errors, "larger than the limit of 2 GiB");
    }

    void aHugeDamagedModelIsRefusedUnderAMemoryCap() {
        const Outcome outcome = shell("{ echo '{\"learner\":['; head -c 60000000 < <(yes '[],'); } > huge.json; "
                                      "ulimit -v 1000000; indt train data.csv --forest huge.json");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, "huge.json: This model needs about");
    }
};

const bool memoryCapsRegistered = registerSuite<MemoryCapsTest>("memory_caps");

} // namespace indt::test

#include "memory_caps_test.moc"
