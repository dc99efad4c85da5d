#include "cli/program.h"
#include "support/fixtures.h"
#include "support/suite.h"

namespace indt::test {

/// The program among limits, odd names, streams and signals.
class SurroundingsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        writeScratch("data.csv", numericCsv(600, 8));
        QCOMPARE(
            printed(
                "indt fit data.csv --trees 12 -o run.indt >/dev/null; indt export run.indt --format rules -o rules"),
            "");
    }

    void aSignalEndsAJobThatWaitsForEver() {
        QCOMPARE(printed("mkfifo silent; indt inspect silent & exec 3>silent; kill -TERM $!; wait $! || echo $?"),
                 "143\n");
    }

    void namesAreBytes() {
        QCOMPARE(printed(R"(mkdir $'d\xe9' && cp data.csv $'d\xe9/\xe8.csv' && cd $'d\xe9'
                            indt train $'\xe8.csv' --trees 12 -o $'caf\xe9.indt' >/dev/null
                            indt export $'../d\xe9/caf\xe9.indt' --format onnx -o $'\xff.onnx'
                            indt train $'\xe8.csv' --forest $'\xff.onnx' -o :b.indt >/dev/null
                            mv $'\xe8.csv' :a.csv && indt predict :b.indt :a.csv | wc -l
                            LC_ALL=C ls -Ab)"),
                 "601\n:a.csv\n:b.indt\ncaf\\351.indt\n\\377.onnx\n");
    }

    void aDashIsStandardOutput() {
        QCOMPARE(printed("indt export run.indt --format rules -o - | cmp - rules; test ! -e ./-"), "");
        const Outcome piped = shell("indt fit data.csv --trees 12 -o - | cmp - run.indt");
        QCOMPARE(piped.status, 0);
        VERIFY_CONTAINS(piped.errors, "12 of 12 trees");
    }

    void streamsAreWrittenToAndNeverReplaced() {
        for (const QString way : {"/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/5 5>>log",
                                  "/proc/self/fd/1 >>log", "pipe & cat pipe >>log; wait $!"})
            QCOMPARE(printed("rm -f pipe; mkfifo pipe; echo before >log; indt export run.indt --format rules -o " +
                             way + "; (echo before; cat rules) | cmp - log"),
                     "");
    }

    void aReplacedFileKeepsItsLinkAndMode() {
        QCOMPARE(printed("echo old >private; chmod 600 private; ln -s private link; indt export run.indt --format "
                         "rules -o link; cmp private rules; stat -c '%a %F' private link"),
                 "600 regular file\n777 symbolic link\n");
    }

    void aFullDiskIsNamed() {
        VERIFY_CONTAINS(printed("indt export run.indt --format rules -o /dev/full"),
                        "status 1: indt: /dev/full: cannot be written (No space left on device). Make room");
        VERIFY_CONTAINS(printed("ulimit -f 8; indt fit data.csv -o cut.indt"), "(File too large)");
        QCOMPARE(printed("find . -name cut.indt -o -name '.indt-*'"), "");
    }

    void leadingZerosAreNotOctal() {
        VERIFY_CONTAINS(printed("indt export run.indt --format rules --tree 010 -o -"), "\nTree 10\n");
        VERIFY_CONTAINS(printed("indt export run.indt --format rules --tree 09 -o -"), "\nTree 9\n");
        QCOMPARE(printed("indt fit data.csv --method shared --depth 2 -o shared.indt >/dev/null"), "");
        const QJsonObject report = run("indt generate shared.indt --trees 010 --candidates 011 --json").json();
        QCOMPARE(report["trees"], 10);
        QCOMPARE(report["candidates"], 11);
    }
};

const bool surroundingsRegistered = registerSuite<SurroundingsTest>("surroundings");

} // namespace indt::test

#include "surroundings_test.moc"
