#include "support/fixtures.h"
#include "support/suite.h"

#include "base/text.h"
#include "workflow/generating.h"
#include "workflow/inducing.h"

#include <rapidcheck.h>

#include <map>

namespace indt::test {

/// A leaf is its rows' mean, whatever the target's skew, scale or offset.
class LeavesTest : public QObject {
    Q_OBJECT

    enum Shape { Skewed, MostlyZero, Offset, Tiny, BothSigns, Shapes };

    static std::shared_ptr<const Dataset> dataOf(Shape shape, Random& random, std::size_t rows) {
        const double scale = std::pow(10, shape == Tiny ? -10 - 120 * random.unit() : random.within(6));
        const double offset = shape == Offset ? scale * std::pow(10, 3 + 7 * random.unit()) : 0;
        const double skew = shape == Offset ? 0.1 : 1 + 6 * random.unit();
        std::string csv = "x,segment,y\n";
        for (std::size_t row = 0; row < rows; ++row) {
            const double x = random.unit();
            const std::size_t segment = random.below(4);
            double y = std::exp(skew * (3 * x + static_cast<double>(segment) + 0.3 * random.normal()));
            if (shape == MostlyZero && random.unit() < 0.95 && row > 20)
                y = 0;
            if (shape == BothSigns && random.unit() < x)
                y = -y;
            csv += fixedText(x, 3) + "," + "ABCD"[segment] + "," + exactText(offset + scale * y) + "\n";
        }
        return dataFrom(csv, {.task = Task::Regression});
    }

    /// The worst leaf's distance from its rows' mean, as a share of that mean or of the deviation, whichever is more.
    static double worstError(const TrainedForest& forest, const Tree& tree) {
        struct Sum {
            long double total = 0;
            long double rows = 0;
        };
        const std::vector<double>& target = *forest.data->target;
        const Rows& training = forest.split.training;
        std::map<const Node*, Sum> sums;
        long double mean = 0;
        for (const Row row : training) {
            Sum& sum = sums[&tree.leafOf(forest.schema, forest.features, row)];
            sum.total += target[row];
            ++sum.rows;
            mean += static_cast<long double>(target[row]) / training.size();
        }
        long double variance = 0;
        for (const Row row : training)
            variance += (target[row] - mean) * (target[row] - mean) / training.size();
        long double worst = 0;
        for (const auto& [leaf, sum] : sums) {
            const long double own = sum.total / sum.rows;
            if (const long double error = std::abs(leaf->value - own); error > 0)
                worst = std::max(worst, error / std::min(std::abs(own), std::sqrt(variance)));
        }
        return static_cast<double>(worst);
    }

    static Induction smallTreeOf(const std::shared_ptr<const Dataset>& data, std::optional<int> taughtRows = 0) {
        InductionOptions options;
        options.maxLeaves = 8;
        options.effort = 0.002;
        options.taughtRows = taughtRows;
        return induceTree(prepareData(data, {}), {Goal::Target, options});
    }

private slots:
    void aForestsLeavesAreTheirMeansAndComeBackExact() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            const auto data = dataOf(static_cast<Shape>(random.below(Shapes)), random, 50 + random.below(400));
            const Run run =
                fitted(data, {.trees = 1, .depth = 1 + static_cast<int>(random.below(6)), .bootstrap = false});
            RC_ASSERT(worstError(*run.forest, run.forest->trees[0]) <= 1e-4);
            RC_ASSERT(sameForest(run.reconstruction->trees, run.forest->trees));
        }));
    }

    void aSmallTreesLeavesAreTheirMeans() {
        Random random(1);
        for (int round = 0; round < 3 * Shapes; ++round) {
            const Induction found = smallTreeOf(dataOf(static_cast<Shape>(round % Shapes), random, 300));
            VERIFY_AT_LEAST(found.trees.front().tree.leaves(), 2U);
            for (const SmallTree& small : {found.trees.front(), found.cart})
                VERIFY_CLOSE(worstError(*small.basis, small.tree), 0, 1e-4);
        }
    }

    void everyMethodHoldsThem() {
        Random random(2);
        for (int shape = 0; shape < Shapes; ++shape) {
            const Run grown = trainForest(dataOf(static_cast<Shape>(shape), random, 6'000), {.trees = 2, .depth = 4});
            for (const Method method : {Method::Single, Method::Meta, Method::Shared})
                QVERIFY(sameForest(fitRun(grown, {.method = method}).reconstruction->trees, grown.forest->trees));
        }
    }

    void generatedTreesTakeTheirMeansToo() {
        Random random(3);
        const Run source =
            fitted(dataOf(MostlyZero, random, 600), {.trees = 3, .depth = 3}, {.method = Method::Shared});
        const Run generated = generateForest(source, {.trees = 2}).run;
        for (const Tree& tree : generated.forest->trees)
            VERIFY_CLOSE(worstError(*generated.forest, tree), 0, 1e-4);
    }

    void smallSegmentsStayApartBesideAHugeOne() {
        std::string csv = "segment,claim\n";
        for (int row = 0; row < 2'000; ++row)
            csv += row % 200 == 0 ? "fleet,3e9\n" : std::array{"A,6\n", "B,38\n", "C,64\n", "D,116\n"}[row % 4];
        const Induction found = smallTreeOf(dataFrom(csv, {.task = Task::Regression}), std::nullopt);
        std::vector<double> values;
        for (const Node& node : found.trees.front().tree.nodes())
            if (node.isLeaf())
                values.push_back(node.value);
        std::ranges::sort(values);
        QCOMPARE(values, (std::vector<double>{6, 38, 64, 116, 3e9}));
    }
};

const bool leavesRegistered = registerSuite<LeavesTest>("leaves");

} // namespace indt::test

#include "leaves_test.moc"
