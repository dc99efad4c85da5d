#include "base/random.h"
#include "base/text.h"
#include "compare/paired_difference.h"
#include "formats/run_file.h"
#include "splitting/repeats.h"
#include "splitting/row_splitter.h"
#include "support/fixtures.h"
#include "support/suite.h"
#include "support/tables.h"
#include "workflow/cross_validating.h"
#include "workflow/evaluation.h"
#include "workflow/training.h"

#include <rapidcheck.h>
#include <set>

namespace indt::test {

/// Which rows are held out, and what stands beside a score.
class SplittingTest : public QObject {
    Q_OBJECT

    using RowWriter = std::function<std::string(int row, Random& random)>;

    static std::string csvOfRows(const std::string& header, int rows, const RowWriter& write, std::uint64_t seed = 1) {
        Random random(seed);
        std::string csv = header + "\n";
        for (int row = 0; row < rows; ++row)
            csv += write(row, random) + "\n";
        return csv;
    }

    static std::string number(Random& random) { return fixedText(random.unit(), 4); }
    static std::string coin(Random& random) { return random.below(2) == 0 ? "p" : "q"; }
    static std::string day(int number) { return valueText(86'400.0 * (18'000 + number), {Unit::Date}); }

    /// Noise, in which row r is a copy of row r % 200.
    static std::string noiseThrice() {
        return csvOfRows("a,b,c,y", 600, [](int row, Random&) {
            Random own(row % 200);
            return joined(std::array{number(own), number(own), number(own), coin(own)}, ",");
        });
    }

    /// Row r is of patient r % 40, whose weight never changes and whose class is random.
    static std::string patients(const std::string& name) {
        return csvOfRows(name + ",weight,pulse,y", 400, [](int row, Random& random) {
            Random own(row % 40);
            return joined(std::array{std::to_string(900 + row % 40), number(own), number(random), coin(own)}, ",");
        });
    }

    static RowSplit splitOf(const std::string& csv, const ReadingOptions& options = {},
                            SplitRule rule = SplitRule::Auto) {
        return RowSplitter(*dataFrom(csv, options), rule).holdOut(0.2, 0);
    }

    static bool keepsTogether(const RowSplit& split, Row period) {
        std::set<Row> held;
        for (const Row row : split.heldOut)
            held.insert(row % period);
        return !held.empty() &&
               std::ranges::none_of(split.training, [&](Row row) { return held.contains(row % period); });
    }

    static Rows rowsFrom(Row first, Row end) {
        Rows rows = allRows(end);
        rows.erase(rows.begin(), rows.begin() + first);
        return rows;
    }

private slots:
    void copiesStayOnOneSide() {
        const RowSplit split = splitOf(noiseThrice());
        QCOMPARE(split.method.kind(), "repeats");
        QVERIFY(keepsTogether(split, 200));
        QCOMPARE(split.heldOut.size(), 120U);
        QCOMPARE(split.repeats, 0U);
        const auto scoreWith = [](SplitRule rule) {
            return evaluate(trainForest(dataFrom(noiseThrice()), {.trees = 30, .depth = 0, .split = rule}))
                .original.forest;
        };
        VERIFY_CLOSE(scoreWith(SplitRule::Auto), 0.5, 0.2);
        VERIFY_AT_LEAST(scoreWith(SplitRule::Random), 0.9);
    }

    void anOversampledClassStaysOnOneSide() {
        const std::string csv = csvOfRows("a,b,y", 1'000, [](int row, Random& random) {
            Random own(row % 10);
            return row < 500 ? number(own) + "," + number(own) + ",rare"
                             : number(random) + "," + number(random) + ",usual";
        });
        RowSplit split = splitOf(csv);
        std::erase_if(split.training, [](Row row) { return row >= 500; });
        std::erase_if(split.heldOut, [](Row row) { return row >= 500; });
        QVERIFY(keepsTogether(split, 10));
    }

    void rowsThatMustRepeatAreSplitAtRandom() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random shape(seed);
            const std::size_t columns = 2 + shape.below(10);
            const double rate = 0.05 + 0.45 * shape.unit();
            std::string header;
            for (std::size_t column = 0; column < columns; ++column)
                header += "c" + std::to_string(column) + ",";
            const RowWriter write = [&](int, Random& random) {
                std::string row;
                for (std::size_t column = 0; column < columns; ++column)
                    row += random.unit() < rate ? "1," : "0,";
                return row + coin(random);
            };
            const RowSplit split = splitOf(csvOfRows(header + "y", 600, write, seed));
            RC_ASSERT(std::string(split.method.kind()) == "random");
            RC_ASSERT(split.repeats == 0U);
        }));
    }

    void theLatestRowsAreHeldOut() {
        const auto dated = [](const std::string& name, const std::function<std::string(int)>& when) {
            return csvOfRows(name + ",x,y", 100, [&](int row, Random& random) {
                return when(row) + "," + number(random) + "," + number(random);
            });
        };
        QCOMPARE(splitOf(dated("d", day)).heldOut, rowsFrom(80, 100));
        QCOMPARE(splitOf(dated("d", [](int row) { return day(-row); })).heldOut, rowsFrom(0, 20));
        // Rows of one year stay together, unless that is far from the share.
        QCOMPARE(splitOf(dated("t", [](int row) { return std::to_string(1990 + row / 13); })).heldOut,
                 rowsFrom(78, 100));
        QCOMPARE(splitOf(dated("yr", [](int row) { return std::to_string(row / 50); })).heldOut, rowsFrom(80, 100));
        const RowSplit shops = splitOf(dated("d", [](int row) { return day(row % 50); }));
        QVERIFY(std::ranges::all_of(shops.heldOut, [](Row row) { return row % 50 >= 40; }) &&
                shops.heldOut.size() == 20);

        const std::string shuffled = dated("d", [](int row) { return day(row * 37 % 100); });
        QCOMPARE(splitOf(shuffled).method.kind(), "random");
        QVERIFY(std::ranges::all_of(splitOf(shuffled, {}, SplitRule::Time).heldOut,
                                    [](Row row) { return row * 37 % 100 >= 80; }));
        QCOMPARE(splitOf(dated("d", day), {}, SplitRule::Random).method.kind(), "random");
        const std::string sizes = dated("size", [](int row) { return std::to_string(3 * row); });
        QCOMPARE(splitOf(sizes).method.kind(), "random");
        QCOMPARE(splitOf(sizes, {}, SplitRule::Time).heldOut, rowsFrom(80, 100));
    }

    void shortPanelsAndMonthsOfOneYearRunInTime() {
        const auto splitWith = [](const std::string& header, const std::function<std::string(int)>& when) {
            return splitOf(csvOfRows(header + ",y", 240,
                                     [&](int row, Random& random) { return when(row) + "," + number(random); }));
        };
        const RowSplit panel = splitWith("year", [](int row) { return std::to_string(2020 + row % 4); });
        QVERIFY(std::ranges::all_of(panel.heldOut, [](Row row) { return row % 4 == 3; }));
        QCOMPARE(splitWith("year,month", [](int row) { return "2020," + std::to_string(1 + row / 20); }).heldOut,
                 rowsFrom(200, 240));
        QCOMPARE(splitWith("cancel_date", [](int row) { return row % 10 == 0 ? day(row) : ""; }).method.kind(),
                 "random");
        QCOMPARE(splitWith("pay_per_year", [](int row) { return std::to_string(3 * row); }).method.kind(), "random");
    }

    void groupsThatOutlastTheCutInTimeGiveWayToTheStrongerTie() {
        const auto log = [](const std::function<int(int)>& groupOf, const std::function<double(int)>& targetOf) {
            return csvOfRows("d,store_id,y", 600, [&](int row, Random& random) {
                return day(row / 6) + "," + std::to_string(groupOf(row)) + "," +
                       fixedText(targetOf(row) + random.unit(), 3);
            });
        };
        const auto store = [](int row) { return row % 30; };
        const std::string trend = log(store, [](int row) { return row / 10.0; });
        QCOMPARE(splitOf(trend).heldOut, rowsFrom(480, 600));
        QCOMPARE(describe(splitOf(trend).method), "as the latest by \"d\", with groups of \"store_id\" on both sides");
        QVERIFY(keepsTogether(splitOf(trend, {.group = "store_id"}), 30));

        const std::string levels = log(store, store);
        QVERIFY(keepsTogether(splitOf(levels), 30));
        QCOMPARE(describe(splitOf(levels).method),
                 "at random, in whole groups of \"store_id\", from the whole period of \"d\"");
        QCOMPARE(splitOf(levels, {}, SplitRule::Time).heldOut, rowsFrom(480, 600));

        const RowSplit brief = splitOf(log([](int row) { return row / 8; }, store));
        QCOMPARE(brief.heldOut, rowsFrom(480, 600));
        QVERIFY(brief.method.byTime && brief.method.groupColumn == "store_id");
    }

    void aClassThatComesLateIsNamed() {
        const std::string csv = csvOfRows(
            "d,y", 100, [](int row, Random& random) { return day(row) + "," + (row > 90 ? "new" : coin(random)); });
        VERIFY_CONTAINS(QString::fromStdString(joined(caveatsOf(trainForest(dataFrom(csv), {})), " ")),
                        "\"new\" is only among the held-out rows");
    }

    void aLastColumnOfFewCodesIsTheTarget() {
        const auto codes = [](int count) {
            return dataFrom(csvOfRows("a,b,class_id", 200, [&](int row, Random& random) {
                return number(random) + "," + number(random) + "," + std::to_string(row % count);
            }));
        };
        QCOMPARE(codes(8)->targetColumn.name, "class_id");
        QVERIFY(codes(8)->groups.empty());
        QCOMPARE(codes(50)->targetColumn.name, "b");
    }

    void aFoldInTimeLearnsOnlyFromThePast() {
        const auto data =
            dataFrom(csvOfRows("d,y", 120, [](int row, Random& random) { return day(row) + "," + number(random); }));
        const RowSplitter splitter(*data, SplitRule::Auto);
        const std::vector<int> folds = splitter.assignFolds(5, 0);
        for (Row fold = 0; fold < 5; ++fold) {
            const RowSplit split = splitter.splitAt(folds, static_cast<int>(fold));
            QCOMPARE(split.training, rowsFrom(0, 20 * fold + 20));
            QCOMPARE(split.heldOut, rowsFrom(20 * fold + 20, 20 * fold + 40));
        }
    }

    void aRepeatingIdentifierIsAGroupAndNoInput() {
        for (const char* name : {"patient_id", "customerId", "CustomerID", "Patient ID", "userid", "subject_no", "id",
                                 "Subject#", "USUBJID"}) {
            QCOMPARE(dataFrom(patients(name))->inputs.size(), 2U);
            QVERIFY2(keepsTogether(splitOf(patients(name)), 40), name);
        }
        for (const char* name : {"AMOUNT_PAID", "acid", "number", "ward"})
            QCOMPARE(splitOf(patients(name)).method.kind(), "random");
        QVERIFY(keepsTogether(splitOf(patients("ward"), {.group = "ward"}), 40));
        QCOMPARE(dataFrom(patients("ward"), {.group = "ward"})->inputs.size(), 2U);
        QCOMPARE(dataFrom(patients("id"), {.keep = {"id"}})->inputs.size(), 3U);
        QVERIFY(keepsTogether(splitOf(patients("id"), {.keep = {"id"}}), 40));
        QVERIFY(keepsTogether(splitOf(patients("id"), {.ignore = {"id"}}), 40));
        VERIFY_CONTAINS(refusalOf(patients("id"), {.target = "y", .group = "y"}), "both the --target and the --group");
    }

    void smallGroupsAreHeldOutNoMoreOftenThanLargeOnes() {
        constexpr Row inLargeGroups = 1'540;
        for (const bool areAClass : {false, true}) {
            const auto lineOf = [&](int row, Random& random) {
                const bool isLarge = row < static_cast<int>(inLargeGroups);
                const std::string target = !areAClass ? number(random) : isLarge ? "usual" : "rare";
                return std::to_string(isLarge ? row % 22 : row) + "," + number(random) + "," + target;
            };
            const auto data = dataFrom(csvOfRows("ward,x,y", inLargeGroups + 20, lineOf), {.group = "ward"});
            const RowSplitter splitter(*data, SplitRule::Auto);
            double alone = 0;
            for (std::uint64_t seed = 0; seed < 400; ++seed)
                for (const Row row : splitter.holdOut(0.2, seed).heldOut)
                    alone += row >= inLargeGroups ? 1 : 0;
            VERIFY_CLOSE(alone / (400 * 20), 0.2, 0.05);
        }
    }

    void foldsKeepBlocksWhole() {
        for (const auto& [csv, period] : {std::pair{patients("id"), Row{40}}, {noiseThrice(), 200}}) {
            const auto data = dataFrom(csv);
            const RowSplitter splitter(*data, SplitRule::Auto);
            const std::vector<int> folds = splitter.assignFolds(5, 3);
            for (int fold = 0; fold < 5; ++fold) {
                QVERIFY(keepsTogether(splitter.splitAt(folds, fold), period));
                QCOMPARE(splitter.splitAt(folds, fold).heldOut.size(), data->rows() / 5);
            }
        }
        VERIFY_CONTAINS(errorOf([] { crossValidate(dataFrom(patients("id")), 41, {}); }), "40 groups cannot be dealt");
    }

    void aSavedRunKeepsItsGroups() {
        const Run run = trainForest(dataFrom(patients("id")), {.trees = 1});
        const auto again = reopened(run).forest;
        QVERIFY(again->split.method == run.forest->split.method);
        QCOMPARE(*again->split.blocks, *run.forest->split.blocks);
        QVERIFY(keepsTogether(prepareData(again->data, {.testFraction = 0.5}).split, 40));
        const auto fixture = openRun(projectFile("tests/fixtures/version-3-groups.indt")).forest;
        QCOMPARE(fixture->split.method.groupColumn, "patient_id");
        QVERIFY(keepsTogether(prepareData(fixture->data, {.testFraction = 0.5}).split, 10));
    }

    void copiesDoNotNarrowTheVerdictsInterval() {
        const auto data = dataFrom(noiseThrice());
        const TrainedForest forest = prepareData(data, {});
        const auto intervalOn = [&](const Rows& rows, const Rows* blocks) {
            const std::vector<double> first(rows.size(), 0);
            const std::vector<double> second(rows.size(), 1);
            return pairedDifference(first, second, forest.labelled(rows), ClassWeighing::Plain, blocks);
        };
        const PairedDifference once = intervalOn(allRows(200), nullptr);
        const PairedDifference thrice = intervalOn(allRows(600), forest.split.blocks.get());
        VERIFY_CLOSE(thrice.low, once.low, 1e-12);
        VERIFY_CLOSE(thrice.high, once.high, 1e-12);
    }

    void theConstantAnswerComesFromTheTrainingRows() {
        const std::string rare = csvOfRows(
            "x,y", 500, [](int row, Random& random) { return number(random) + (row % 50 == 0 ? ",yes" : ",no"); });
        const Run run = trainForest(dataFrom(rare), {.depth = 1});
        QCOMPARE(evaluate(run).constant.forest, 0.98);
        VERIFY_CONTAINS(QString::fromStdString(caveatsOf(run, evaluate(run)).front()),
                        "no better than a constant answer, whose accuracy is 98.0%");
        // The mean of 0 to 7 is 3.5. It misses 8 and 9 by 4.5 and 5.5, and their own mean by 0.5.
        const std::string rising =
            csvOfRows("d,y", 10, [](int row, Random&) { return day(row) + "," + std::to_string(row); });
        QCOMPARE(evaluate(trainForest(dataFrom(rising, {.task = Task::Regression}), {})).constant.forest,
                 1 - 50.5 / 0.5);
    }

    void aColumnThatGivesTheTargetAwayIsNamed() {
        const std::string csv = csvOfRows("noise,flag,reason,double,hint,y", 2'000, [](int row, Random& random) {
            const bool left = row < 40; // sorted by a rare class
            return joined(std::array<std::string, 6>{number(random), left ? "1" : "0", left ? coin(random) : "",
                                                     fixedText(random.unit() + (left ? 1 : 0), 3),
                                                     fixedText(random.unit() + (left ? 0.6 : 0), 3),
                                                     left ? "yes" : "no"},
                          ",");
        });
        QCOMPARE(tableFrom(csv).giveaways, (std::vector<std::string>{"flag", "reason", "double"}));
        VERIFY_CONTAINS(notesOf(tableFrom(csv)), "\"flag\" alone gives the target away");
        const std::string prices = csvOfRows("net,other,gross", 300, [](int, Random& random) {
            const double net = random.unit();
            return fixedText(net, 4) + "," + number(random) + "," + fixedText(1.2 * net, 4);
        });
        QCOMPARE(tableFrom(prices).giveaways, std::vector<std::string>{"net"});
        QVERIFY(tableFrom(noiseThrice()).giveaways.empty());
    }
};

const bool splittingRegistered = registerSuite<SplittingTest>("splitting");

} // namespace indt::test

#include "splitting_test.moc"
