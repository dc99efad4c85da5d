#include "support/fixtures.h"
#include "support/suite.h"

#include "induction/polisher.h"
#include "induction/problem.h"
#include "induction/proposals.h"
#include "induction/search.h"
#include "induction/taught_rows.h"
#include "induction/trimming.h"
#include "workflow/search_basis.h"

#include <set>

namespace indt::test {

/// The search's parts against brute force on the cells themselves, without bins or blocks.
class PolishingTest : public QObject {
    Q_OBJECT

    struct Case {
        Case(Task task, int rows, bool balanced = false, LossChoice loss = LossChoice::Errors, int minLeaf = 1)
            : Case(mixedCsv(task, rows), balanced, loss, minLeaf) {}
        Case(const std::string& csv, bool balanced, LossChoice loss, int minLeaf)
            : data(prepareData(dataFrom(csv), {.testFraction = 0, .minLeaf = minLeaf, .balanceClasses = balanced})),
              prepared(problemOf(data, {.loss = loss}), {}, 1, {}), binned(prepared.binned), set(prepared.set) {}

        OwnTree treeOf(const Sketch& sketch) const { return indt::treeOf(sketch, prepared.problem.schema); }

        std::vector<Test> allTests() const {
            std::vector<Test> tests;
            for (int feature = 0; feature < std::ssize(data.schema.features); ++feature)
                for (const double cut : data.schema.features[feature].cuts)
                    for (const bool missingLeft : {false, true})
                        tests.push_back(Test::atCut(data.schema, feature, cut, missingLeft));
            return tests;
        }

        bool goesLeft(const Test& test, Row row) const {
            return test.passes(data.features.at(row, test.feature()), data.schema.features[test.feature()]);
        }

        double leafLoss(const Rows& rows) const {
            std::vector<double> weights(data.schema.classes.size() + 1);
            double sum = 0;
            double squares = 0;
            for (const Row row : rows) {
                const double amount = !data.schema.classes.empty()
                                          ? binned.weightOf(row)
                                          : data.schema.targetSpread.standardise(binned.target[row]);
                weights[!data.schema.classes.empty() ? static_cast<std::size_t>(binned.target[row]) : 0] += amount;
                sum += amount;
                squares += amount * amount;
            }
            if (data.schema.task == Task::Regression)
                return squares - sum * sum / std::max<double>(rows.size(), 1);
            double loss = sum - std::ranges::max(weights);
            for (const Row row : set.loss.kind() == Loss::Kind::BrierAndErrors ? rows : Rows())
                for (std::size_t label = 0; label < weights.size(); ++label)
                    loss +=
                        binned.weightOf(row) *
                        std::pow(weights[label] / sum - (binned.target[row] == static_cast<double>(label) ? 1 : 0), 2);
            return loss;
        }

        double leastLoss(const Rows& rows, int depth) const {
            double least = leafLoss(rows);
            for (const Test& test : depth > 0 ? allTests() : std::vector<Test>()) {
                std::array<Rows, 2> sides;
                for (const Row row : rows)
                    sides[goesLeft(test, row) ? 0 : 1].push_back(row);
                least = std::min(least, leastLoss(sides[0], depth - 1) + leastLoss(sides[1], depth - 1));
            }
            return least;
        }

        double lossOf(const Sketch& sketch) const {
            const auto [tree, schema] = treeOf(sketch);
            std::vector<Rows> leaves(tree.size());
            for (const Row row : data.split.training)
                leaves[tree.positionOf(tree.leafOf(*schema, data.features, row))].push_back(row);
            double loss = 0;
            for (const Rows& rows : leaves)
                loss += leafLoss(rows);
            return loss;
        }

        TrainedForest data;
        PreparedProblem prepared;
        const TrainingSet& binned;
        const SearchSet& set;
    };

    /// The leaves and the loss of every way to prune a part.
    static std::vector<std::pair<std::size_t, double>> allPrunings(const Sketch& sketch, int at) {
        const Sketch::Part& part = sketch.parts[at];
        std::vector<std::pair<std::size_t, double>> ways{{1, part.leaf.loss}};
        if (!part.isLeaf())
            for (const auto& left : allPrunings(sketch, part.children[0]))
                for (const auto& right : allPrunings(sketch, part.children[1]))
                    ways.emplace_back(left.first + right.first, left.second + right.second);
        return ways;
    }

private slots:
    void thePreferredTestIsTheBestOfAll() {
        const Case problem(Task::Classification, 300); // more values than blocks
        PreferenceSplitter splitter(problem.set);
        const std::vector<Test> tests = problem.allTests();
        Random random(1);
        std::set<int> winners;
        for (int round = 0; round < 30; ++round) {
            const Test& favoured =
                tests[round % 3 == 0 ? random.below(tests.size()) : tests.size() - 1 - random.below(115)];
            const double lean = random.within(1);
            std::vector<Preference> preferences;
            for (Row row = 0; row < problem.set.rows(); row += 1 + random.below(1 + round % 7))
                preferences.push_back({row, random.normal() + (problem.goesLeft(favoured, row) ? lean : -lean)});
            const auto costOf = [&](const Test& test, bool swapped) {
                double cost = 0;
                for (const auto [row, excess] : preferences)
                    cost += problem.goesLeft(test, row) != swapped ? excess : 0;
                return cost;
            };
            double least = infinity;
            for (const Test& test : tests)
                if (test.kind() != Test::Kind::IsPresent || !test.missingLeft())
                    least = std::min({least, costOf(test, false), costOf(test, true)});
            const auto choice = splitter.bestTest(preferences, problem.set.usable, 1e9);
            const BinTest test = choice.value().test;
            const double cut = problem.data.schema.features[test.feature].cuts[test.cut];
            VERIFY_CLOSE(
                costOf(Test::atCut(problem.data.schema, test.feature, cut, test.missingLeft), choice.value().swapped),
                least, 1e-6);
            QVERIFY(!splitter.bestTest(preferences, problem.set.usable, least));
            winners.insert(test.feature);
        }
        QCOMPARE(winners.size(), 3U);
    }

    void theBestSetIsTheBestOfAllSubsets() {
        constexpr unsigned categories = 9; // and missing cells, as a tenth
        for (const bool regression : {false, true}) {
            Random random(6);
            std::string csv = "kind,y\n";
            for (int row = 0; row < 900; ++row) {
                const std::size_t kind = random.below(categories + 1);
                const double value = static_cast<double>(Random::mixed(kind + 1) % 5) + random.normal();
                csv += (kind == categories ? "?" : "k" + std::to_string(kind)) + "," +
                       (regression  ? fixedText(value, 3)
                        : value > 2 ? "p"
                                    : "q") +
                       "\n";
            }
            const Case problem(csv, false, LossChoice::Probabilities, 1);
            double least = infinity;
            for (unsigned subset = 1; subset < 1U << categories; ++subset) {
                std::array<Rows, 2> sides;
                for (const Row row : problem.data.split.training) {
                    const double cell = problem.data.features.at(row, 0);
                    sides[std::isnan(cell) ? 0 : subset >> static_cast<unsigned>(cell) & 1U].push_back(row);
                }
                least = std::min(least, problem.leafLoss(sides[0]) + problem.leafLoss(sides[1]));
            }
            VERIFY_CLOSE(problem.lossOf(Polisher(problem.set, {1, 2}).polish({})), least, 1e-6);
        }
    }

    void aSetIsChargedAllThatChanceGainsAndNothingWhereItsRowsAgree() {
        Random random(7);
        for (const auto& [categories, rate] : {std::pair{50, 0.5}, {50, 0.05}, {700, 0.5}, {700, 0.05}, {50, -1.0}}) {
            std::string csv = "kind,y\n";
            std::vector<std::uint8_t> riskier(categories + 2);
            for (int kind = 0; kind < categories; ++kind) {
                int positives = 0;
                for (int row = 0; row < 2'100 / categories; ++row) {
                    const bool positive = rate < 0 ? kind % 2 == 0 : random.unit() < rate;
                    csv += "k" + std::to_string(1'000 + kind) + (positive ? ",yes\n" : ",no\n");
                    positives += positive ? 1 : 0;
                }
                riskier[kind] = positives > std::max(rate, 0.0) * 2'100 / categories ? 1 : 0;
            }
            const Case problem(csv, false, LossChoice::Probabilities, 1);
            const Twig twig =
                twigOf(problem.set, BinTest::ofSet(0, riskier), problem.data.split.training).value_or(Twig());
            VERIFY_AT_LEAST(twig.gain, 1);
            if (rate < 0)
                VERIFY_CLOSE(twig.charge / twig.gain, 0, 1e-6);
            else
                VERIFY_CLOSE(twig.charge / twig.gain, 1.75, 1); // all of it, give or take what one sample varies
        }
    }

    void pruningIsOptimalAndSpendsNoLeafForNothing() {
        Random random(2);
        for (int round = 0; round < 200; ++round) {
            Sketch sketch;
            for (int tries = 0; tries < 14; ++tries)
                if (const auto at = static_cast<int>(random.below(sketch.parts.size())); sketch.parts[at].isLeaf())
                    sketch.split(at, {0});
            for (auto part = sketch.parts.rbegin(); part != sketch.parts.rend(); ++part)
                part->leaf.loss = static_cast<double>(random.below(3)) +
                                  (part->isLeaf() ? 0
                                                  : sketch.parts[part->children[0]].leaf.loss +
                                                        sketch.parts[part->children[1]].leaf.loss);
            const std::size_t budget = 1 + random.below(7);
            std::pair<double, std::size_t> best{infinity, 0};
            for (const auto& [leaves, loss] : allPrunings(sketch, 0))
                if (leaves <= budget)
                    best = std::min(best, {loss, leaves});
            const Sketch pruned = prunedTo(sketch, budget, 1e-9);
            QCOMPARE(pruned.loss, best.first);
            QCOMPARE(pruned.leavesBelow(0), best.second);
            QCOMPARE(std::ranges::max(allPrunings(pruned, 0)), std::pair(best.second, best.first)); // its own leaves
        }
    }

    /// The left split gains 2 by itself. The right one gains nothing until its child splits too, and then 5.
    void pruningKeepsASplitThatPaysOnlyBelow() {
        Sketch sketch;
        for (const int part : {0, 1, 2, 6})
            sketch.split(part, {part});
        const std::array<double, 9> losses{20, 6, 8, 2, 2, 1, 7, 1, 1};
        for (std::size_t part = 0; part < losses.size(); ++part)
            sketch.parts[part].leaf.loss = losses[part];
        const auto testsOf = [&](std::size_t leaves) {
            std::vector<int> features;
            for (const Sketch::Part& part : prunedTo(sketch, leaves, 1e-9).parts)
                if (!part.isLeaf())
                    features.push_back(part.test.feature);
            return features;
        };
        QCOMPARE(testsOf(3), (std::vector{0, 1}));
        QCOMPARE(testsOf(4), (std::vector{0, 2, 6}));
        QCOMPARE(prunedTo(sketch, 4, 1e-9).loss, 9.0);
        QCOMPARE(prunedTo(sketch, 9, 1e-9).loss, 7.0);
    }

    void polishingNeverLosesAndKnowsItsLoss() {
        for (const Task task : {Task::Classification, Task::Regression}) {
            const Case problem(task, 200, true, LossChoice::Probabilities, 8);
            Random random(3);
            std::size_t gains = 0;
            for (int round = 0; round < 20; ++round) {
                const TreeSize size{2 + round % 4, 3 + random.below(8)};
                Polisher polisher(problem.set, size);
                const Sketch rough = polisher.trim(proposeRestart(polisher, random));
                const Sketch polished = polisher.polish(rough);
                const Tree tree = problem.treeOf(polished).tree;
                VERIFY_CLOSE(polished.loss, problem.lossOf(polished), 1e-6);
                VERIFY_AT_LEAST(std::ranges::min(polished.parts, {}, &Sketch::Part::rows).rows, 8U);
                QVERIFY(polished.loss <= rough.loss + 1e-9);
                QVERIFY(tree.depth() <= size.depth && tree.leaves() <= size.leaves);
                gains += polished.loss < rough.loss - 1e-6 ? 1 : 0;
            }
            VERIFY_AT_LEAST(gains, 10U);
        }
    }

    void eachKindOfProposalFindsTheOptimumAtDepthTwo() {
        using enum LossChoice;
        for (const auto& [task, balanced, loss] : {std::tuple{Task::Classification, false, Errors},
                                                   {Task::Classification, true, Errors},
                                                   {Task::Classification, false, Probabilities},
                                                   {Task::Classification, true, Probabilities},
                                                   {Task::Regression, false, Errors}}) {
            const Case problem(task, 40, balanced, loss);
            const double optimum = problem.leastLoss(problem.data.split.training, 2);
            for (const Proposals proposals :
                 {Proposals{true, false, false}, {false, true, false}, {false, false, true}}) {
                const Sketch best = searchTrees(problem.set, {{2, 4}, 0.1, proposals}).front();
                VERIFY_CLOSE(problem.lossOf(best), optimum, 1e-6);
            }
        }
    }

    void theNetworkProposesVariationsOnTheElite() {
        const Case problem(Task::Classification, 200);
        const Sketch member = searchTrees(problem.set, {{3, 8}, 0.01}).front();
        Elite elite(problem.set, 1, 0);
        elite.offer(member);
        const NetworkProposer network(elite, problem.set, 0, 1, {});
        Random random(4);
        std::set<std::uint64_t> different;
        int alike = 0;
        for (int tries = 0; tries < 40; ++tries) {
            const Sketch proposed = network.propose(random);
            different.insert(proposed.hashOf(0));
            alike += outlineOf(problem.treeOf(proposed).tree) == outlineOf(problem.treeOf(member).tree) ? 1 : 0;
        }
        VERIFY_AT_LEAST(different.size(), 20U);
        VERIFY_AT_LEAST(alike, 20);
    }

    void taughtRowsMixNeighboursOnly() {
        std::string csv = "a,b,y\n"; // two far clusters, along a diagonal
        for (int row = 0; row < 60; ++row)
            csv += std::to_string(row % 2 * 1000 + row) + "," + std::to_string(row % 2 * 1000 + row) +
                   (row % 2 == 0 ? ",p\n" : ",q\n");
        const TrainedForest data = prepareData(dataFrom(csv, {.keep = {"a", "b"}}), {.testFraction = 0});
        const Matrix mixed = mixRows(data.schema, data.features, data.split.training, 500, 0, 2).features;
        QCOMPARE(mixed.rows(), 500U);
        std::size_t novel = 0;
        for (std::size_t row = 0; row < mixed.rows(); ++row) {
            QVERIFY(std::abs(mixed.at(row, 0) - mixed.at(row, 1)) <= 40); // 20 neighbours, two apart
            novel += mixed.at(row, 0) != mixed.at(row, 1) ? 1 : 0;
        }
        VERIFY_CLOSE(static_cast<double>(novel), 250.0, 40);
    }
};

const bool polishingRegistered = registerSuite<PolishingTest>("polishing");

} // namespace indt::test

#include "polishing_test.moc"
